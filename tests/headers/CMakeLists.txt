tinylimb_add_python_test(headers SOURCES test_headers.py)
tinylimb_add_python_test(headers_full SOURCES test_headers.py ENV EVERY_SETTING=1 FULL)
tinylimb_add_python_test(header_warnings SOURCES test_warnings.py)
tinylimb_add_python_test(header_warnings_full SOURCES test_warnings.py ENV EVERY_PROGRAM=1 FULL)

# Never built: the linter sees the library through it.
file(GLOB public CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/tinylimb/*.hpp
     ${PROJECT_SOURCE_DIR}/include/tinylimb/hazmat/*.hpp ${PROJECT_SOURCE_DIR}/include/tinylimb/host/*.hpp)
list(TRANSFORM public REPLACE ".+" "#include <\\0>")
list(JOIN public "\n" includes)
file(CONFIGURE OUTPUT public_headers.hpp CONTENT "${includes}\n")
add_library(whole_library OBJECT EXCLUDE_FROM_ALL whole_library.cpp)
target_include_directories(whole_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(whole_library PRIVATE tinylimb::files)

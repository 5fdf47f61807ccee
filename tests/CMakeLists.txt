find_package(Catch2 REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

# Catch2's main is built once. Tests are built at -O1, which compiles soonest and runs fast enough.
add_library(tinylimb_test_main STATIC support/main.cpp)
target_include_directories(tinylimb_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tinylimb_test_main PUBLIC TINYLIMB_CHECKED)
target_compile_options(tinylimb_test_main PRIVATE -O0 INTERFACE -O1 -UNDEBUG)
target_link_libraries(tinylimb_test_main PUBLIC tinylimb::tinylimb Catch2::Catch2 ${GMPXX_LIBRARY} ${GMP_LIBRARY})
set(TINYLIMB_CATCH_UNMATCHED NoTests)  # the warning that fails a run whose filter matches no case
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  set(TINYLIMB_CATCH_UNMATCHED UnmatchedTestSpec)
  target_compile_definitions(tinylimb_test_main PUBLIC TINYLIMB_CATCH2_V3)
endif()

# Debian's gcc-multilib would link <asm/…> into /usr/include, but it cannot be installed beside a cross compiler.
set(TINYLIMB_32_BIT -m32 -idirafter/usr/include/${CMAKE_LIBRARY_ARCHITECTURE})

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt frozen/*/CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

find_package(CLI11 REQUIRED)
find_path(TINYLIMB_CSV_INCLUDE csv.h REQUIRED)
find_library(TINYLIMB_CSV_LIBRARY csv REQUIRED)
find_path(TINYLIMB_UTF8PROC_INCLUDE utf8proc.h REQUIRED)
find_library(TINYLIMB_UTF8PROC_LIBRARY utf8proc REQUIRED)

# All of the command but its grammar, so that tests and fuzzers can call the parsers.
add_library(tinylimb_cli STATIC
  add.cpp csv.cpp decrypt.cpp devices.cpp encrypt.cpp enrol.cpp input.cpp inspect.cpp key.cpp layout_file.cpp
  notation.cpp output.cpp phe.cpp readings.cpp table.cpp text.cpp timetable.cpp totals_watch.cpp trustees.cpp
  weights.cpp)
target_include_directories(tinylimb_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_include_directories(tinylimb_cli SYSTEM PUBLIC ${TINYLIMB_CSV_INCLUDE} ${TINYLIMB_UTF8PROC_INCLUDE})
target_compile_definitions(tinylimb_cli PUBLIC _FILE_OFFSET_BITS=64)
target_link_libraries(tinylimb_cli PUBLIC tinylimb::files PRIVATE ${TINYLIMB_CSV_LIBRARY} ${TINYLIMB_UTF8PROC_LIBRARY})

add_executable(tinylimb_command main.cpp)
set_target_properties(tinylimb_command PROPERTIES OUTPUT_NAME tinylimb)
target_compile_definitions(tinylimb_command PRIVATE TINYLIMB_COMMAND_VERSION="${PROJECT_VERSION}")
target_link_libraries(tinylimb_command PRIVATE tinylimb_cli CLI11::CLI11)

# The sources are compiled as one, since each would compile most of the host library again. The grammar does not
# repay optimisation.
set_target_properties(tinylimb_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(tinylimb_cli PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(tinylimb_command PRIVATE -O0)

include(GNUInstallDirs)
install(TARGETS tinylimb_command RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})

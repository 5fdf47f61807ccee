# Frozen with release 1.1: trustees. The shares and records in stored/ are public test data.
find_package(Threads REQUIRED)
foreach(program threshold proven)
  add_executable(frozen_${program} ${program}.cpp)
  target_link_libraries(frozen_${program} PRIVATE tinylimb::tinylimb)
  target_compile_options(frozen_${program} PRIVATE -O0)
endforeach()
target_link_libraries(frozen_threshold PRIVATE tinylimb::files Threads::Threads)
set_target_properties(frozen_proven PROPERTIES CXX_STANDARD 11)
add_test(NAME frozen_threshold COMMAND frozen_threshold ${CMAKE_CURRENT_BINARY_DIR}/journal
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)

tinylimb_add_python_test(frozen_trustees_command SOURCES test_trustees_command.py)

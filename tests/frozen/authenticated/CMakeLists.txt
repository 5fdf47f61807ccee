# Frozen with release 1.1: authenticated messages. The keys and records in stored/ are public test data.
find_package(Threads REQUIRED)
foreach(program devices roster)
  add_executable(frozen_${program} ${program}.cpp)
  target_link_libraries(frozen_${program} PRIVATE tinylimb::tinylimb Threads::Threads)
  target_compile_options(frozen_${program} PRIVATE -O0)
  add_test(NAME frozen_${program} COMMAND frozen_${program} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)
endforeach()
set_target_properties(frozen_devices PROPERTIES CXX_STANDARD 11)

tinylimb_add_python_test(frozen_roster_command SOURCES test_command.py)

# Release 1.0 made the files in stored/, and offered what these programs use. Add to them in new files only.
# The keys and the seed here are public test data.
find_package(Threads REQUIRED)

foreach(program schemes numbers host)
  add_executable(frozen_${program} ${program}.cpp)
  target_link_libraries(frozen_${program} PRIVATE tinylimb::tinylimb Threads::Threads)
  target_compile_options(frozen_${program} PRIVATE -O0)
  add_test(NAME frozen_${program} COMMAND frozen_${program} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)
endforeach()
set_target_properties(frozen_schemes frozen_numbers PROPERTIES CXX_STANDARD 11)

tinylimb_add_python_test(frozen_command SOURCES test_command.py)

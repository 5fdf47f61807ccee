# Frozen with release 1.1: many sums in one pass, weights, and the stored sums of groups and senders.
find_package(Threads REQUIRED)
add_executable(frozen_many_sums many_sums.cpp)
target_link_libraries(frozen_many_sums PRIVATE tinylimb::tinylimb Threads::Threads)
target_compile_options(frozen_many_sums PRIVATE -O0)
add_test(NAME frozen_many_sums COMMAND frozen_many_sums WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)
tinylimb_add_python_test(frozen_many_sums_command SOURCES test_many_sums_command.py)

# Multi keys as release 1.1 offered and stored them. The keys in stored/ are public test data.
add_executable(frozen_multi multi.cpp)
target_link_libraries(frozen_multi PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_multi PRIVATE -O0)
add_test(NAME frozen_multi COMMAND frozen_multi WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)

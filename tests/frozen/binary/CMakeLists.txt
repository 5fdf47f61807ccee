# The binary curves as release 1.1 offered and stored them. The keys in stored/ are public test data.
add_executable(frozen_binary binary.cpp)
target_link_libraries(frozen_binary PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_binary PRIVATE -O0)
add_test(NAME frozen_binary COMMAND frozen_binary WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)

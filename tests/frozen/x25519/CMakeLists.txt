# X25519 as release 1.1 offered and stored it. The key in stored/ is public test data.
add_executable(frozen_x25519 x25519.cpp)
target_link_libraries(frozen_x25519 PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_x25519 PRIVATE -O0)
add_test(NAME frozen_x25519 COMMAND frozen_x25519 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)

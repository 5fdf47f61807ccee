# A header of over 32,767 bytes, as release 1.1 wrote it. The key in stored/ is public test data.
add_executable(frozen_large_header large_header.cpp)
target_link_libraries(frozen_large_header PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_large_header PRIVATE -O0)
add_test(NAME frozen_large_header COMMAND frozen_large_header)

# The batch calls as release 1.1 offered them.
add_executable(frozen_batches batches.cpp)
target_link_libraries(frozen_batches PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_batches PRIVATE -O0)
add_test(NAME frozen_batches COMMAND frozen_batches)

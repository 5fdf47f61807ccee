# The batch calls on curves as release 1.1 offered them.
add_executable(frozen_curve_batches batches.cpp)
target_link_libraries(frozen_curve_batches PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_curve_batches PRIVATE -O0)
add_test(NAME frozen_curve_batches COMMAND frozen_curve_batches)

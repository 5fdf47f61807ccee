# A user's own curve, raw points and low s, as release 1.1 took them.
add_executable(frozen_own_curves own_curves.cpp)
target_link_libraries(frozen_own_curves PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_own_curves PRIVATE -O0)
add_test(NAME frozen_own_curves COMMAND frozen_own_curves)

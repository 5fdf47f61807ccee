# A user's multiplication policy, as release 1.1 took it.
add_executable(frozen_custom custom.cpp)
target_link_libraries(frozen_custom PRIVATE tinylimb::tinylimb)
set_target_properties(frozen_custom PROPERTIES CXX_STANDARD 11)
target_compile_options(frozen_custom PRIVATE -O0)
add_test(NAME frozen_custom COMMAND frozen_custom)

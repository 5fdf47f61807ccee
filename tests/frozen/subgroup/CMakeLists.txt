# Subgroup keys as release 1.1 offered and stored them. The key in stored/ is public test data.
add_executable(frozen_subgroup subgroup.cpp)
target_link_libraries(frozen_subgroup PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_subgroup PRIVATE -O1)
add_test(NAME frozen_subgroup COMMAND frozen_subgroup)

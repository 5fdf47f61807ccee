add_executable(tinylimb-bench-server EXCLUDE_FROM_ALL add_many.cpp)
target_link_libraries(tinylimb-bench-server PRIVATE tinylimb_cli)
target_compile_options(tinylimb-bench-server PRIVATE -O2)

find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

# At -O2 with no -march flag, as most users build.
add_executable(tinylimb-bench main.cpp arithmetic.cpp numbers.cpp curves.cpp paillier.cpp rsa.cpp elgamal.cpp
                              signatures.cpp)
target_compile_options(tinylimb-bench PRIVATE -O2)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)  # nothing in it is timed
target_include_directories(tinylimb-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(tinylimb-bench PRIVATE tinylimb::tinylimb benchmark::benchmark CLI11::CLI11 OpenSSL::Crypto
                                             Threads::Threads ${GMPXX_LIBRARY} ${GMP_LIBRARY})

# The same runner over the policies, built only on request.
add_executable(tinylimb-sweep EXCLUDE_FROM_ALL main.cpp sweep.cpp)
target_compile_definitions(tinylimb-sweep PRIVATE BENCH_SWEEP)
foreach(property COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
  get_target_property(value tinylimb-bench ${property})
  set_target_properties(tinylimb-sweep PROPERTIES ${property} "${value}")
endforeach()

add_test(NAME host_bench_results COMMAND tinylimb-bench --check)
add_test(NAME host_bench_results_without_ifma COMMAND tinylimb-bench --check --without-ifma)
set_tests_properties(host_bench_results host_bench_results_without_ifma PROPERTIES LABELS host)
tinylimb_mark_full("host_bench_results;host_bench_results_without_ifma" tinylimb-bench)

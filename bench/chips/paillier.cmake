add_executable(paillier_fixture paillier_fixture.cpp)
target_include_directories(paillier_fixture PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(paillier_fixture PRIVATE tinylimb::tinylimb gmpxx gmp)
target_compile_features(paillier_fixture PRIVATE cxx_std_17)
target_compile_options(paillier_fixture PRIVATE -O1)

# add_paillier_bench(operation bits plain|fast CHIPS chip... [DEFINES ...] [OPT ...])
function(add_paillier_bench operation bits kind)
  set(name paillier_${bits}_${kind})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  if(NOT TARGET ${name})
    add_custom_command(OUTPUT ${stem}.hpp ${stem}.in ${stem}.expect DEPENDS paillier_fixture
                       COMMAND paillier_fixture ${bits} ${kind} ${stem})
    add_custom_target(${name} DEPENDS ${stem}.hpp)
  endif()
  tinylimb_add_bench(paillier_${bits}_${operation} SOURCES paillier.cpp INPUT ${stem}.in EXPECT ${stem}.expect
                     DEPENDS ${name} ${stem}.hpp ${ARGN} DEFINES "KEY_HEADER=<${name}.hpp>")
endfunction()

add_paillier_bench(encrypt 1024 plain CHIPS msp430f149 msp430f5529)
add_paillier_bench(encrypt_fastkey 1024 fast CHIPS msp430f1611 msp430f5529 atmega128)
add_paillier_bench(encrypt_fastkey_compact 1024 fast CHIPS msp430f149 DEFINES PRESET=compact OPT -Os)
add_paillier_bench(encrypt_fastkey 2048 fast CHIPS msp430f1611 msp430f5529 atmega128)
add_paillier_bench(encrypt_prepared 2048 fast CHIPS msp430f5529 DEFINES PREPARED)

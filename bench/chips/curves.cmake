find_package(OpenSSL REQUIRED COMPONENTS Crypto)
add_executable(curves_fixture curves_fixture.cpp)
target_include_directories(curves_fixture PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(curves_fixture PRIVATE tinylimb::tinylimb OpenSSL::Crypto gmpxx gmp)
target_compile_options(curves_fixture PRIVATE -O1)

# add_curve_bench(row operation curve table-bytes CHIPS chip... [DEFINES ...] [OPT ...])
function(add_curve_bench row operation curve table_bytes)
  set(key ${row}_${table_bytes})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${key})
  add_custom_command(OUTPUT ${stem}.hpp ${stem}.in ${stem}.expect DEPENDS curves_fixture
                     COMMAND curves_fixture ${operation} ${curve} ${table_bytes} ${stem})
  add_custom_target(${key}_fixture DEPENDS ${stem}.hpp)
  tinylimb_add_bench(${row} SOURCES curves.cpp INPUT ${stem}.in EXPECT ${stem}.expect
                     DEPENDS ${key}_fixture ${stem}.hpp ${ARGN} DEFINES OPERATION_${operation} "KEY_HEADER=<${key}.hpp>")
endfunction()

add_curve_bench(ecdh_secp160r1 ecdh secp160r1 0 CHIPS atmega128 msp430f1611)
add_curve_bench(ecdh_p256 ecdh P-256 0 CHIPS cortex-m0 cortex-m4 atmega128 msp430f1611 msp430f5529 msp430f5438a msp430fr5994)
add_curve_bench(ecdh_p256_compact ecdh P-256 0 CHIPS cortex-m4 atmega328p DEFINES PRESET=compact OPT -Os)
add_curve_bench(ecdh_sect163k1 ecdh sect163k1 0 CHIPS atmega128 msp430f5438a)
add_curve_bench(ecdh_sect233k1 ecdh sect233k1 0 CHIPS atmega128)
add_curve_bench(ecdh_sect283k1 ecdh sect283k1 0 CHIPS msp430f5438a)
add_curve_bench(keygen_secp160r1 keygen secp160r1 1024 CHIPS atmega128)
add_curve_bench(elgamal_secp160r1_encrypt elgamal secp160r1 2048 CHIPS atmega128)
add_curve_bench(elgamal_p256_encrypt elgamal P-256 16384 CHIPS atmega128 msp430f1611 msp430f5529)
add_curve_bench(elgamal_p256_encrypt_2k elgamal P-256 2048 CHIPS atmega328p msp430f149)
add_curve_bench(ecdsa_p256_sign sign P-256 8192 CHIPS atmega128 msp430f5529)
add_curve_bench(ecdsa_p256_sign sign P-256 5200 CHIPS cortex-m4)  # which reads a whole block for each entry
add_curve_bench(ecdsa_p256_verify verify P-256 0 CHIPS cortex-m4 atmega128 msp430f5529)
add_curve_bench(p256_suite suite P-256 0 CHIPS atmega128 OPT -Os)
add_curve_bench(p256_suite_compact suite P-256 0 CHIPS atmega328p DEFINES PRESET=compact OPT -Os)

# Fujdiak et al.'s comparison, of every curve on their chip.
foreach(curve secp112r1 secp112r2 secp128r1 secp128r2 secp160k1 secp160r1 secp160r2 secp192k1 secp192r1 secp224k1
        secp224r1 secp256k1 secp256r1 secp384r1 secp521r1 prime192v2 prime192v3 prime239v1 prime239v2 prime239v3 wtls8
        wtls9 brainpoolP256r1 brainpoolP384r1 brainpoolP512r1
        sect113r1 sect113r2 sect131r1 sect131r2 sect163k1 sect163r1 sect163r2 sect193r1 sect193r2 sect233k1
        sect233r1 sect239k1 sect283k1 sect283r1 sect409k1 sect409r1 sect571k1 sect571r1)
  add_curve_bench(curve_${curve} ecdh ${curve} 0 SWEEP CHIPS msp430f5438a)
endforeach()

find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tinylimb_add_test(ec_spelling_test SOURCES spelling_test.cpp)

tinylimb_add_test(ec_host SOURCES host_test.cpp LIBS OpenSSL::Crypto)
tinylimb_add_test(ec_typed SOURCES typed_test.cpp LIBS OpenSSL::Crypto)
tinylimb_add_test(ec_toy SOURCES toy_test.cpp)
tinylimb_add_test(ec_vectors SOURCES vectors_test.cpp)
include(binary.cmake)

add_executable(ec_host_32_bit host_32_bit.cpp)
target_link_libraries(ec_host_32_bit PRIVATE tinylimb::tinylimb)
target_compile_options(ec_host_32_bit PRIVATE ${TINYLIMB_32_BIT} -O0)
target_link_options(ec_host_32_bit PRIVATE -m32)
add_test(NAME ec_host_32_bit COMMAND ec_host_32_bit)

# Each image is chip_compiler_optimisation_curve_preset.
function(add_curve_chip_test name images)
  foreach(image IN LISTS images)
    string(REGEX MATCH "(.*)_(.*)_(.*)_(.*)_(.*)" parts ${image})
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${image})
    add_custom_command(OUTPUT ${stem}.hpp DEPENDS curves_fixture
                       COMMAND curves_fixture elgamal ${CMAKE_MATCH_4} 2048 ${stem})
    tinylimb_add_firmware(ec_${image} CHIP ${CMAKE_MATCH_1} COMPILER ${CMAKE_MATCH_2} OPT -${CMAKE_MATCH_3}
                          SOURCES firmware.cpp DEPENDS ${stem}.hpp
                          DEFINES "KEY_HEADER=<${image}.hpp>" PRESET=${CMAKE_MATCH_5} ${ARGN})
  endforeach()
  list(JOIN images , names)
  tinylimb_add_python_test(${name} SOURCES test_chips.py ENV IMAGES=${names} ${ARGN})
endfunction()

add_curve_chip_test(ec_on_chips "atmega128_gcc_Os_secp160r1_fast;msp430f5529_clang_Os_prime256v1_fast")
set(more_images
    atmega128_gcc_O2_prime256v1_fast atmega128_clang_Os_prime192v1_fast atmega128_clang_O2_secp112r2_compact
    msp430f1611_clang_O2_secp224k1_compact msp430g2955_clang_Os_prime256v1_fast)
add_curve_chip_test(ec_on_more_chips "${more_images}" FULL)

foreach(chip atmega128 msp430f5529)
  tinylimb_add_firmware(ec_one_curve_${chip} CHIP ${chip} OPT -Os SOURCES four_curves.cpp DEFINES ONE_CURVE)
  tinylimb_add_firmware(ec_four_curves_${chip} CHIP ${chip} OPT -Os SOURCES four_curves.cpp)
endforeach()
tinylimb_add_python_test(ec_four_curves SOURCES test_four_curves.py)

set(meter ${CMAKE_CURRENT_BINARY_DIR}/meter_key)
add_custom_command(OUTPUT ${meter}.hpp ${meter}.pub DEPENDS tinylimb_command
                   COMMAND ${CMAKE_COMMAND} -E rm -f ${meter}.pem ${meter}.hpp
                   COMMAND tinylimb_command keygen ec -o ${meter}.pem
                   COMMAND tinylimb_command pubkey ${meter}.pem -o ${meter}.pub
                   COMMAND tinylimb_command header ${meter}.pem --name meter_key --private --table-bytes 0 -o ${meter}.hpp)
tinylimb_add_firmware(ecdh_meter CHIP msp430f5529 OPT -Os SOURCES ${PROJECT_SOURCE_DIR}/examples/ecdh_meter/meter.cpp
                      DEPENDS ${meter}.hpp)
tinylimb_add_python_test(ecdh_meter_example SOURCES test_example.py ENV METER_PUBLIC_KEY=${meter}.pub)

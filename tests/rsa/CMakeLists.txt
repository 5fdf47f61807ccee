tinylimb_add_test(rsa SOURCES operations_test.cpp)
tinylimb_add_test(rsa_vectors SOURCES vectors_test.cpp)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tinylimb_add_test(rsa_openssl SOURCES openssl_test.cpp LIBS OpenSSL::Crypto)

foreach(chip msp430f5529 atmega128)
  tinylimb_add_firmware(rsa_${chip} CHIP ${chip} SOURCES firmware.cpp OPT -Os)
endforeach()
tinylimb_add_python_test(rsa_chips SOURCES test_chips.py)

tinylimb_add_test(paillier SOURCES typed_test.cpp host_test.cpp sums_test.cpp)
foreach(chip msp430f1611 atmega128)
  tinylimb_add_firmware_test(paillier_${chip} CHIP ${chip} SOURCES firmware.cpp OPT -Os)
endforeach()

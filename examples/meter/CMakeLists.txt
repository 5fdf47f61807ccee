# scripts/demo builds the meter for a 2048-bit key. A small one keeps these tests quick.
tinylimb_add_example_key(utility KEYGEN paillier --fast --bits 512 --allow-weak LAYOUT layout.json)
foreach(chip msp430f5529 atmega128)
  tinylimb_add_firmware(meter_${chip} CHIP ${chip} SOURCES meter.cpp DEPENDS utility_header)
endforeach()
tinylimb_add_python_test(example_meter SOURCES test_meter.py)

add_test(NAME demo COMMAND ${PROJECT_SOURCE_DIR}/scripts/demo)
tinylimb_mark_full(demo)

# scripts/demo builds the meter and the relay for a 2048-bit key. A small one keeps these tests quick.
tinylimb_add_example_key(utility KEYGEN paillier --fast --bits 512 --allow-weak LAYOUT layout.json)
add_custom_command(OUTPUT street.roster devices/relay.hpp DEPENDS tinylimb_command street.csv VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E rm -rf street.roster devices
                   COMMAND tinylimb_command enrol ${CMAKE_CURRENT_SOURCE_DIR}/street.csv --sender meter --relay relay
                           --auth tag --devices devices -o street.roster)
add_custom_target(street_roster DEPENDS street.roster)

foreach(chip msp430f5529 atmega128)
  tinylimb_add_firmware(meter_${chip} CHIP ${chip} SOURCES meter.cpp DEPENDS utility_header)
endforeach()
add_subdirectory(small)
tinylimb_add_python_test(example_meter SOURCES test_meter.py)

add_test(NAME demo COMMAND ${PROJECT_SOURCE_DIR}/scripts/demo)
tinylimb_mark_full(demo)

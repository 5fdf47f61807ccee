# The same meter and relay in 2 KB of RAM, with four readings under EC-ElGamal.
tinylimb_add_example_key(utility TARGET small_utility_header KEYGEN elgamal --fields 4 LAYOUT layout.json
                         HEADER --table-bytes 4096)
tinylimb_add_firmware(small_meter_msp430f149 CHIP msp430f149 OPT -Os SOURCES ../meter.cpp DEPENDS small_utility_header)
foreach(chip atmega328p msp430f149)
  tinylimb_add_firmware(small_relay_${chip} CHIP ${chip} OPT -Os SOURCES ../relay.cpp
                        INCLUDES ${CMAKE_CURRENT_BINARY_DIR}/.. DEPENDS small_utility_header street_roster)
endforeach()

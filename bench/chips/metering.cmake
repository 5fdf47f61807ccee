find_program(TINYLIMB_PYTHON python3 REQUIRED)

# add_metering_bench(row meter|relay table-bytes[_cache] CHIPS chip... [DEFINES ...] [OPT ...])
function(add_metering_bench row role table_bytes)
  set(fixture metering_fixture_${table_bytes})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${fixture})
  if(NOT TARGET ${fixture})
    set(files utility.hpp devices/relay.hpp meter.in meter.expect relay.in relay.expect)
    list(TRANSFORM files PREPEND ${folder}/)
    add_custom_command(OUTPUT ${files} DEPENDS tinylimb_command metering_fixture.py VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
                       COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/ec ${TINYLIMB_PYTHON} -B
                               ${CMAKE_CURRENT_SOURCE_DIR}/metering_fixture.py $<TARGET_FILE:tinylimb_command> ${table_bytes} ${folder})
    add_custom_target(${fixture} DEPENDS ${files})
  endif()
  tinylimb_add_bench(${row} SOURCES metering.cpp INPUT ${folder}/${role}.in EXPECT ${folder}/${role}.expect DEFAULTS
                     INCLUDES ${folder} DEPENDS ${fixture} ${folder}/utility.hpp ${ARGN} DEFINES ROLE_${role})
endfunction()

add_metering_bench(meter_elgamal meter 40960 CHIPS atmega128)
add_metering_bench(meter_elgamal meter 40960_cache CHIPS cortex-m4)
add_metering_bench(meter_elgamal meter 40960 CHIPS msp430f5529 DEFINES TINYLIMB_MSP430_FAR_TABLES)
add_metering_bench(meter_elgamal meter 40960_cache CHIPS msp430fr5994 DEFINES TINYLIMB_MSP430_FAR_TABLES)
add_metering_bench(meter_elgamal_prepared meter 40960 CHIPS atmega128 DEFINES PREPARED)
add_metering_bench(meter_elgamal_small meter 4096 CHIPS atmega328p DEFINES WORKSPACE=small_workspace OPT -Os)
add_metering_bench(relay_elgamal relay 0 CHIPS atmega128 msp430f5529 MEAN_OF 8)

set(key ${PROJECT_SOURCE_DIR}/tests/frozen/subgroup/stored/subgroup.pub)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/metering_paillier)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${folder}/utility.hpp ${folder}/input ${folder}/expected VERBATIM
                   DEPENDS metering_paillier.py tinylimb_command
                   COMMAND ${TINYLIMB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/metering_paillier.py ${key} ${folder}
                   COMMAND tinylimb_command header ${key} --name utility --layout ${folder}/layout.json
                           --table-bytes 65536 -o ${folder}/utility.hpp)
add_custom_target(metering_paillier DEPENDS ${folder}/utility.hpp)
set(meter DEFAULTS SOURCES metering.cpp INCLUDES ${folder} INPUT ${folder}/input EXPECT ${folder}/expected
    DEPENDS metering_paillier ${folder}/utility.hpp DEFINES ROLE_meter)
tinylimb_add_bench(meter_paillier ${meter} TINYLIMB_MSP430_FAR_TABLES CHIPS msp430f5529)
tinylimb_add_bench(meter_paillier ${meter} CHIPS atmega128 cortex-m4)

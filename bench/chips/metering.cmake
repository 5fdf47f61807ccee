find_program(TINYLIMB_PYTHON python3 REQUIRED)

# add_metering_bench(row table-bytes[_cache] CHIPS chip... <more as in tinylimb_add_bench>)
# The row's name starts with meter or relay, and then elgamal or paillier. Rows with equal tables share a fixture.
function(add_metering_bench row tables)
  string(REGEX MATCH "^([a-z]+)_([a-z]+)" role_and_scheme ${row})
  set(role ${CMAKE_MATCH_1})
  set(scheme ${CMAKE_MATCH_2})
  set(fixture metering_${scheme}_${tables})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${fixture})
  if(NOT TARGET ${fixture})
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/metering_fixture.py)
    set(files utility.hpp devices/relay.hpp meter.in meter.expect relay.in relay.expect)
    list(TRANSFORM files PREPEND ${folder}/)
    add_custom_command(OUTPUT ${files} DEPENDS tinylimb_command ${script} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
                       COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/ec ${TINYLIMB_PYTHON} -B
                               ${script} $<TARGET_FILE:tinylimb_command> ${scheme} ${tables} ${folder})
    add_custom_target(${fixture} DEPENDS ${files})
  endif()
  tinylimb_add_bench(${row} SOURCES metering.cpp INPUT ${folder}/${role}.in EXPECT ${folder}/${role}.expect DEFAULTS
                     INCLUDES ${folder} DEPENDS ${fixture} ${folder}/utility.hpp ${ARGN}
                     DEFINES ROLE_${role} SCHEME_${scheme})
endfunction()

set(far DEFINES TINYLIMB_MSP430_FAR_TABLES)
set(small DEFINES WORKSPACE=small_workspace OPT -Os)

add_metering_bench(meter_elgamal 40960 CHIPS atmega128)
add_metering_bench(meter_elgamal 40960_cache CHIPS cortex-m4)
add_metering_bench(meter_elgamal 40960 CHIPS msp430f5529 ${far})
add_metering_bench(meter_elgamal 40960_cache CHIPS msp430fr5994 ${far})
add_metering_bench(meter_elgamal_prepared 40960 CHIPS atmega128 DEFINES PREPARED)
add_metering_bench(meter_elgamal_small 4096 CHIPS atmega328p ${small})
add_metering_bench(relay_elgamal 0 CHIPS atmega128 msp430f5529 MEAN_OF 8)
add_metering_bench(meter_paillier 65536 CHIPS msp430f5529 ${far})
add_metering_bench(meter_paillier 65536 CHIPS atmega128 cortex-m4)

# ---- The products: both roles and both schemes on every chip that they fit.

# add_product(row table-bytes[_cache] [WITH small|compact|far|gcc|gcc-large...] CHIPS chip...)
# docs/choosing.md explains the words, and shows them beside the figures.
function(add_product row tables)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WITH;CHIPS")
  set(compact DEFINES PRESET=compact OPT -Os)
  set(gcc COMPILER gcc)
  set(gcc-large COMPILER gcc-large)
  if(arg_WITH MATCHES "gcc" AND NOT TINYLIMB_MSP430_GCC)
    return()
  endif()
  set(options "")
  foreach(word IN LISTS arg_WITH)
    list(APPEND options ${${word}})
  endforeach()
  if(row MATCHES "^relay")
    list(APPEND options MEAN_OF 8)
  endif()
  string(JOIN " " built ${tables} ${arg_WITH})
  add_metering_bench(${row} ${tables} PRODUCT ${built} CHIPS ${arg_CHIPS} ${options})
endfunction()

add_product(meter_elgamal 4096 WITH small CHIPS atmega328p)
add_product(meter_elgamal 16384 WITH small CHIPS msp430f149 msp430f4794)
add_product(meter_elgamal 16384 CHIPS msp430g2955 msp430f1611)
add_product(meter_elgamal 40960 CHIPS atmega128 atmega2560)
add_product(meter_elgamal 40960 WITH far CHIPS msp430f2618 msp430f5438a msp430f5529)
add_product(meter_elgamal 40960 WITH gcc-large CHIPS msp430f6779)
add_product(meter_elgamal 40960_cache WITH far CHIPS msp430fr5994)
add_product(meter_elgamal 40960_cache CHIPS cortex-m0 cortex-m4)

add_product(relay_elgamal 0 WITH small CHIPS atmega328p msp430f149)
add_product(relay_elgamal 0 CHIPS atmega128 atmega2560 msp430g2955 msp430f1611 msp430f2618 msp430f4794 msp430f5438a
            msp430f5529 msp430fr5994 cortex-m0 cortex-m4)
add_product(relay_elgamal 0 WITH gcc-large CHIPS msp430f6779)

add_product(meter_paillier 16384 CHIPS msp430g2955 msp430f1611 msp430f2618)
add_product(meter_paillier 65536 CHIPS atmega128 atmega2560 cortex-m0 cortex-m4)
add_product(meter_paillier 65536 WITH far CHIPS msp430f5438a msp430f5529 msp430fr5994)
add_product(meter_paillier 65536 WITH gcc-large CHIPS msp430f6779)

add_product(relay_paillier 1024 WITH compact CHIPS atmega128 msp430g2955)
add_product(relay_paillier 1024 CHIPS atmega2560 msp430f1611 msp430f2618 msp430f5438a msp430f5529 msp430fr5994
            cortex-m0 cortex-m4)
add_product(relay_paillier 1024 WITH gcc-large CHIPS msp430f6779)

# What the large model costs, with the same compiler and chip.
foreach(scheme elgamal paillier)
  add_product(meter_${scheme}_gcc 16384 WITH gcc far CHIPS msp430f5438a)
  add_product(meter_${scheme}_gcc_large 16384 WITH gcc-large CHIPS msp430f5438a)
endforeach()

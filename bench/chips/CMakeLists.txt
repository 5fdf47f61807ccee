# The chip benchmark. Each <area>.cmake here registers rows; harness.hpp says what a row's source defines.
set(row_list ${TINYLIMB_FIRMWARE_DIR}/bench.tsv)
file(WRITE ${row_list} "")

# tinylimb_add_bench(operation CHIPS chip... SOURCES file... [INPUT file] [EXPECT file] [SWEEP] [DEFAULTS] [MEAN_OF calls]
#                    [PRODUCT how-it-is-built] [COMPILER, OPT, DEFINES, INCLUDES and DEPENDS as in tinylimb_add_firmware])
# One row, and one image, for each chip. BENCH_<operation> is defined. The firmware can read INPUT, and
# what it writes must equal EXPECT. A SWEEP row runs only under `scripts/bench chips --sweep`. A DEFAULTS row
# does not declare the MSP430's multiplier unshared. A PRODUCT row is such a row too, runs only under `--products`,
# and counts its whole image.
function(tinylimb_add_bench operation)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SWEEP;DEFAULTS" "INPUT;EXPECT;COMPILER;MEAN_OF;PRODUCT" "CHIPS;SOURCES;OPT;DEFINES;INCLUDES;DEPENDS")
  foreach(file arg_INPUT arg_EXPECT)
    if(${file})
      cmake_path(ABSOLUTE_PATH ${file})
    endif()
  endforeach()
  set(firmware SOURCES ${arg_SOURCES} COMPILER ${arg_COMPILER} OPT ${arg_OPT} INCLUDES ${arg_INCLUDES}
      DEPENDS ${arg_DEPENDS} ${arg_INPUT} ${arg_EXPECT} DEFINES ${arg_DEFINES} BENCH_${operation})
  if(NOT DEFINED arg_PRODUCT)
    list(PREPEND firmware FOOTPRINT bench_run)
  endif()

  macro(add_row group)
    set(target bench_${group}_${chip}_${operation})
    tinylimb_add_firmware(${target} CHIP ${chip} ${firmware} ${ARGN})
    file(APPEND ${row_list} "${group}\t${chip}\t${operation}\t${target}\t${arg_INPUT}\t${arg_EXPECT}\t${arg_MEAN_OF}\t${arg_PRODUCT}\n")
  endmacro()
  foreach(chip IN LISTS arg_CHIPS)
    if(arg_SWEEP)
      add_row(sweep TINYLIMB_MSP430_MULTIPLIER_UNSHARED ON_DEMAND)
    elseif(DEFINED arg_PRODUCT)
      add_row(product ON_DEMAND)
    elseif(arg_DEFAULTS)
      add_row(main)
    else()
      add_row(main TINYLIMB_MSP430_MULTIPLIER_UNSHARED)
      if(chip MATCHES "^msp430")
        add_row(shared ON_DEMAND)
      endif()
    endif()
  endforeach()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS *.cmake)
foreach(area IN LISTS areas)
  include(${area})
endforeach()

add_test(NAME chip_baseline COMMAND ${TINYLIMB_VENV}/bin/python -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py --check --no-build)
set_tests_properties(chip_baseline PROPERTIES FIXTURES_REQUIRED python PROCESSORS 2
                     ENVIRONMENT "TINYLIMB_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/sim")

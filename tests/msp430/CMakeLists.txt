# Each multiplier at each optimisation level. A few builds run by default, the rest under --full.
set(quick port_msp430f1611_clang_O2 port_msp430f5529_clang_Os_flto port_msp430g2955_clang_O0
    fields_msp430f1611_clang_Os_flto fields_msp430f5529_clang_O2)
set(compilers clang)
if(TINYLIMB_MSP430_GCC)
  list(APPEND compilers gcc)
  # A GCC that was installed without this program cannot link with -flto.
  execute_process(COMMAND ${TINYLIMB_MSP430_GCC} -print-prog-name=lto-wrapper OUTPUT_VARIABLE lto_wrapper)
endif()

function(add_msp430_test program chip compiler level)
  if(compiler STREQUAL "gcc" AND level MATCHES "-flto" AND NOT IS_ABSOLUTE "${lto_wrapper}")
    return()
  endif()
  string(MAKE_C_IDENTIFIER "${program}_${chip}_${compiler}${level}" name)
  string(REPLACE "__" "_" name ${name})
  set(size FULL)
  if(name IN_LIST quick)
    set(size "")
  endif()
  separate_arguments(level)
  tinylimb_add_firmware_test(${name} CHIP ${chip} COMPILER ${compiler} SOURCES ${program}.cpp OPT ${level}
                             ARGS --interrupt-every 300 --max-masked 500 ${size})
endfunction()

foreach(chip msp430f1611 msp430f5529 msp430g2955)
  foreach(compiler IN LISTS compilers)
    foreach(level -O0 -Og -Os -O2 "-Os -flto")
      add_msp430_test(port ${chip} ${compiler} ${level})
    endforeach()
    foreach(level -O0 -O2 "-Os -flto")
      add_msp430_test(fields ${chip} ${compiler} ${level})
    endforeach()
  endforeach()
  tinylimb_add_firmware(timing_${chip} CHIP ${chip} SOURCES timing.cpp)
endforeach()

add_msp430_test(port msp430f2618 clang -O2)
foreach(chip msp430f1611 msp430f5529)
  tinylimb_add_firmware_test(port_${chip}_unshared CHIP ${chip} SOURCES port.cpp
                             DEFINES TINYLIMB_MSP430_MULTIPLIER_UNSHARED FULL)
endforeach()

tinylimb_add_python_test(msp430_port SOURCES test_port.py)

# Each multiplier at each optimisation level. A few builds run by default, the rest under --full.
set(quick port_msp430f1611_clang_O2 port_msp430f5529_clang_Os_flto port_msp430g2955_clang_O0
    fields_msp430f1611_clang_Os_flto fields_msp430f5529_clang_O2 port_msp430fr5994_clang_O2
    port_msp430f6779_gcc_large_Os fields_msp430f6779_gcc_large_O2)
set(compilers clang)
if(TINYLIMB_MSP430_GCC)
  list(APPEND compilers gcc)
  # A GCC that was installed without this program cannot link with -flto.
  execute_process(COMMAND ${TINYLIMB_MSP430_GCC} -print-prog-name=lto-wrapper OUTPUT_VARIABLE lto_wrapper)
endif()

function(add_msp430_test program chip compiler level)
  if(compiler MATCHES "^gcc" AND level MATCHES "-flto" AND NOT IS_ABSOLUTE "${lto_wrapper}")
    return()
  endif()
  string(MAKE_C_IDENTIFIER "${program}_${chip}_${compiler}${level}" name)
  string(REPLACE "__" "_" name ${name})
  set(size FULL)
  if(name IN_LIST quick)
    set(size "")
  endif()
  separate_arguments(level)
  set(waits "")
  if(chip MATCHES "^msp430fr")
    set(waits --wait-states 2)
  endif()
  tinylimb_add_firmware_test(${name} CHIP ${chip} COMPILER ${compiler} SOURCES ${program}.cpp OPT ${level}
                             ARGS --interrupt-every 300 --max-masked 500 --sumext-delay 1 ${waits} ${size})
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

# The chips on which masked spans are longest, and the large model.
foreach(program port fields)
  add_msp430_test(${program} msp430f4794 clang -Os)
  add_msp430_test(${program} msp430f5438a clang -Os)
  foreach(compiler IN LISTS compilers)
    add_msp430_test(${program} msp430fr5994 ${compiler} -O2)
  endforeach()
  tinylimb_add_firmware_test(${program}_msp430fr5994_narrow CHIP msp430fr5994 SOURCES ${program}.cpp FULL
                             OPT -O2 -UTINYLIMB_MSP430_MULTIPLIER -DTINYLIMB_MSP430_MULTIPLIER=16
                             DEFINES TINYLIMB_MSP430_MULTIPLIER_ADDRESS=0x4c0
                             ARGS --interrupt-every 300 --max-masked 500 --wait-states 2)
  tinylimb_add_firmware_test(${program}_msp430f5529_no_margin CHIP msp430f5529 SOURCES ${program}.cpp FULL
                             DEFINES TINYLIMB_MSP430_SUMEXT_MARGIN=0 ARGS --interrupt-every 300 --max-masked 500)
  if(TINYLIMB_MSP430_GCC)
    foreach(level -O0 -Og -Os -O2 "-Os -flto")
      add_msp430_test(${program} msp430f6779 gcc-large ${level})
    endforeach()
    add_msp430_test(${program} msp430f2618 gcc-large -Os)
    add_msp430_test(${program} msp430fr5994 gcc-large -Os)
  endif()
endforeach()
tinylimb_add_firmware(timing_no_margin CHIP msp430f5529 SOURCES timing.cpp DEFINES TINYLIMB_MSP430_SUMEXT_MARGIN=0)
tinylimb_add_python_test(msp430_port SOURCES test_port.py)

set(images "")
macro(add_upper_image chip compiler)
  string(MAKE_C_IDENTIFIER upper_${chip}_${compiler} name)
  tinylimb_add_firmware(${name} CHIP ${chip} COMPILER ${compiler} SOURCES upper_memory.cpp OPT ${ARGN}
                        DEFINES TINYLIMB_MSP430_FAR_TABLES)
  list(APPEND images ${name})
endmacro()
add_upper_image(msp430f5529 clang -Os -flto)
add_upper_image(msp430fr5994 clang -O0)
set(gcc "")
if(TINYLIMB_MSP430_GCC)
  set(gcc ${TINYLIMB_MSP430_GCC})
  add_upper_image(msp430f5438a gcc -O2)
  add_upper_image(msp430f6779 gcc-large -Os)
endif()
list(JOIN images "," images)
tinylimb_add_python_test(msp430_upper_memory SOURCES test_upper_memory.py ENV UPPER_IMAGES=${images} MSP430_GCC=${gcc})

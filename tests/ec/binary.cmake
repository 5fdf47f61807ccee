tinylimb_add_test(ec_binary SOURCES binary_test.cpp LIBS OpenSSL::Crypto)

# Each image is chip_compiler_optimisation_curve_preset.
function(add_binary_chip_test name images)
  foreach(image IN LISTS images)
    string(REGEX MATCH "(.*)_(.*)_(.*)_(.*)_(.*)" parts ${image})
    tinylimb_add_firmware(ec_${image} CHIP ${CMAKE_MATCH_1} COMPILER ${CMAKE_MATCH_2} OPT -${CMAKE_MATCH_3}
                          SOURCES binary_firmware.cpp DEFINES CURVE=${CMAKE_MATCH_4} PRESET=${CMAKE_MATCH_5} ${ARGN})
  endforeach()
  list(JOIN images , names)
  tinylimb_add_python_test(${name} SOURCES test_binary_chips.py ENV IMAGES=${names} ${ARGN})
endfunction()

add_binary_chip_test(ec_binary_on_chips "atmega328p_gcc_Os_sect163k1_compact;msp430f1611_clang_Os_sect233k1_fast")

# The kernels are assembled for each field, so every field runs on both ports.
set(more_images
    atmega128_clang_Os_sect163r2_fast atmega128_gcc_O0_sect113r2_fast msp430f5438a_clang_O0_sect113r2_fast
    msp430fr5994_clang_Os_sect163k1_fast msp430g2955_clang_Os_sect131r2_compact cortex-m0_gcc_Os_sect163k1_fast
    cortex-m4_clang_O2_sect283k1_fast)
foreach(curve 113r1 131r1 163r1 193r1 233r1 239k1 283k1 409k1 571k1)
  list(APPEND more_images atmega2560_gcc_O2_sect${curve}_fast msp430f5529_clang_O2_sect${curve}_fast)
endforeach()
if(TINYLIMB_MSP430_GCC)
  list(APPEND more_images msp430f1611_gcc_Os_sect193r2_fast msp430f5438a_gcc-large_O2_sect283k1_fast)
endif()
add_binary_chip_test(ec_binary_on_more_chips "${more_images}" FULL)

# Images as CHIP_COMPILER_LEVEL_PRESET, with a setting after that. The second list waits for --full.
set(quick_images atmega128_gcc_O2_fast msp430f5529_clang_O2_fast cortex-m0_gcc_O2_fast cortex-m4_gcc_O2_fast)
set(full_images atmega328p_gcc_Os_compact atmega2560_gcc_O0_fast atmega128_clang_Os_fast msp430f1611_clang_Os_fast
                msp430f2618_clang_O2_fast msp430fr5994_clang_Os_compact msp430g2955_clang_Os_fast
                cortex-m0_clang_Os_compact cortex-m3_gcc_Os_fast cortex-m4_clang_O0_fast cortex-m0_gcc_Os_fast_portable)
if(TINYLIMB_MSP430_GCC)
  list(APPEND full_images msp430f1611_gcc_O0_fast msp430f5438a_gcc-large_Os_fast)
endif()
foreach(image IN LISTS quick_images full_images)
  string(REPLACE _ ";" parts ${image})
  list(POP_FRONT parts chip compiler level preset)
  list(TRANSFORM parts REPLACE portable TINYLIMB_PORTABLE)
  if(image IN_LIST full_images)
    list(APPEND parts FULL)
  endif()
  tinylimb_add_firmware(x25519_${image} CHIP ${chip} COMPILER ${compiler} OPT -${level} SOURCES firmware.cpp
                        DEFINES PRESET=${preset} ${parts})
endforeach()

list(JOIN quick_images , quick_images)
list(JOIN full_images , full_images)
tinylimb_add_python_test(x25519_chips SOURCES test_chips.py ENV X25519_IMAGES=${quick_images})
tinylimb_add_python_test(x25519_chips_full SOURCES test_chips.py ENV X25519_IMAGES=${full_images} FULL)

find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tinylimb_add_test(x25519_host SOURCES host_test.cpp LIBS OpenSSL::Crypto)

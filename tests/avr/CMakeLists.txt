# Both compilers at every optimisation level. The builds that are not named here wait for --full.
set(quick_builds gcc_Os_lto gcc_O0 clang_O2)

set(quick_images "")
set(full_images "")
foreach(build gcc_O0 gcc_Og gcc_Os gcc_O2 gcc_Os_lto gcc_O2_lto clang_O0 clang_Og clang_Os clang_O2)
  string(REPLACE "_lto" "_flto" flags ${build})
  string(REPLACE "_" ";-" flags ${flags})
  list(POP_FRONT flags compiler)
  set(how COMPILER ${compiler} OPT ${flags})
  list(APPEND full_images avr_kernels_${build})
  if(build IN_LIST quick_builds)
    list(APPEND quick_images avr_kernels_${build})
  else()
    list(APPEND how FULL)
  endif()
  tinylimb_add_firmware_test(avr_conformance_${build} CHIP atmega128 SOURCES conformance.cpp ${how})
  tinylimb_add_firmware_test(avr_far_flash_${build} CHIP atmega128 SOURCES flash.cpp ${how})
  tinylimb_add_firmware(avr_kernels_${build} CHIP atmega128 SOURCES kernels.cpp ${how})
endforeach()

# Return addresses have three bytes here.
tinylimb_add_firmware_test(avr_conformance_atmega2560 CHIP atmega2560 SOURCES conformance.cpp OPT -Os)
tinylimb_add_firmware_test(avr_near_flash CHIP atmega328p SOURCES flash.cpp OPT -Os -flto)

list(JOIN quick_images "," quick_images)
list(JOIN full_images "," full_images)
tinylimb_add_python_test(avr_kernels SOURCES test_kernels.py ENV AVR_IMAGES=${quick_images} AVR_CASES=200)
tinylimb_add_python_test(avr_kernels_full SOURCES test_kernels.py ENV AVR_IMAGES=${full_images} AVR_CASES=400 FULL)

find_program(TINYLIMB_AVR_GCC avr-g++ REQUIRED)
add_test(NAME avr_without_mul COMMAND ${TINYLIMB_AVR_GCC} -mmcu=attiny85 -std=c++11 -fsyntax-only -x c++
                                      ${PROJECT_SOURCE_DIR}/include/tinylimb/detail/core/port.hpp)
set_tests_properties(avr_without_mul PROPERTIES PASS_REGULAR_EXPRESSION "needs an AVR with the MUL instruction")

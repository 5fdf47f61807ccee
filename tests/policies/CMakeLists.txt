# The ports' kernels for the named methods. Each build is chip:compiler:level, and perhaps a setting.
set(quick msp430f1611:clang:O2 msp430f5529:clang:Os atmega128:gcc:Os)
set(full msp430f2618:clang:O0 msp430f4794:clang:Os msp430fr5994:clang:O2 atmega128:clang:O2 atmega2560:gcc:O0
    msp430f1611:clang:Os:TINYLIMB_MSP430_SUMEXT_MARGIN=0)
if(TINYLIMB_MSP430_GCC)
  list(APPEND full msp430f1611:gcc:Os msp430f2618:gcc-large:O2 msp430f5529:gcc-large:Os)
endif()

function(add_policies_test name builds)
  set(images "")
  foreach(build IN LISTS builds)
    string(REPLACE ":" ";" setting ${build})
    list(POP_FRONT setting chip compiler level)
    string(MAKE_C_IDENTIFIER policies_${build} image)
    tinylimb_add_firmware(${image} CHIP ${chip} COMPILER ${compiler} OPT -${level} SOURCES methods.cpp
                          DEFINES ${setting} ${ARGN})
    string(APPEND images "${image},")
  endforeach()
  tinylimb_add_python_test(${name} SOURCES test_methods.py ENV IMAGES=${images} ${ARGN})
endfunction()

add_policies_test(policies "${quick}")
add_policies_test(policies_full "${full}" FULL)

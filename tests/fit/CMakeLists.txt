# Each product on the smallest chips that take it. All but the first wait for --full.
set(quick_cases "")
set(full_cases "")

function(fits product chip)
  cmake_parse_arguments(PARSE_ARGV 2 arg FULL "" "")
  set(cases quick_cases)
  if(arg_FULL)
    set(full FULL)
    set(cases full_cases)
  endif()
  tinylimb_add_firmware(fit_${product}_${chip} CHIP ${chip} SOURCES meter.cpp OPT ${arg_UNPARSED_ARGUMENTS}
                        DEFINES PRODUCT=${product} ${full})
  set(${cases} "${${cases}} ${product}_${chip}" PARENT_SCOPE)
endfunction()

fits(elgamal msp430f149 -O2)
fits(elgamal atmega328p -Os FULL)
fits(elgamal atmega2560 -O2 FULL)
fits(paillier atmega2560 -O2 FULL)
fits(compactpaillier atmega328p -Os -DWITHOUT_HMAC FULL)
fits(compactpaillier msp430f149 -O2 -DWITHOUT_HMAC FULL)
fits(ecdh atmega328p -Os FULL)
fits(ecdsa msp430f149 -Os FULL)
fits(rsa atmega128 -O2 FULL)

tinylimb_add_python_test(fit SOURCES test_fit.py test_refusals.py ENV "FIT_CASES=${quick_cases}")
tinylimb_add_python_test(fit_full SOURCES test_fit.py ENV "FIT_CASES=${full_cases}" FULL)

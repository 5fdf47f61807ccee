# Products on each kind of port, as PRODUCT_CHIP. The second list waits for --full.
set(quick_images paillier_atmega128 ecdsa_msp430f5529 elgamal_cortex-m4)
set(full_images binary_atmega128 binary_msp430f5529
                elgamal_atmega2560 rsa_msp430f1611 paillier_msp430g2955
                paillier_msp430fr5994 elgamal_msp430fr5994 rsa_cortex-m4 elgamal_cortex-m0 paillier_cortex-m0)
foreach(image IN LISTS quick_images full_images)
  string(REPLACE _ ";" parts ${image})
  list(POP_FRONT parts product chip)
  set(options "")
  if(chip STREQUAL msp430fr5994)
    list(APPEND options TINYLIMB_MSP430_FAR_TABLES)
  endif()
  if(image IN_LIST full_images)
    list(APPEND options FULL)
  endif()
  tinylimb_add_firmware(self_test_${image} CHIP ${chip} OPT -Os SOURCES meter.cpp DEFINES PRODUCT=${product} ${options})
endforeach()

foreach(image rsa2048_atmega2560 caching_atmega128 caching_msp430f1611 caching_msp430f5529 hybrid_atmega128
        hybrid_msp430f1611 x25519_atmega128 x25519_msp430f1611 x25519_msp430f5529 x25519_cortex-m0 x25519_cortex-m4)
  string(REPLACE _ ";" parts ${image})
  list(POP_FRONT parts product chip)
  list(APPEND full_images ${image})
  tinylimb_add_firmware(self_test_${image} CHIP ${chip} OPT -Os SOURCES meter.cpp DEFINES PRODUCT=${product} FULL)
endforeach()

list(JOIN quick_images , quick_images)
list(JOIN full_images , full_images)
tinylimb_add_python_test(self_test SOURCES test_self_test.py ENV SELF_TEST_IMAGES=${quick_images})
tinylimb_add_python_test(self_test_full SOURCES test_self_test.py ENV SELF_TEST_IMAGES=${full_images} FULL)

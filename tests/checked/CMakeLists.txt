# One checked image for each simulated chip, with the schemes that fit its flash and RAM.
set(chips "")
macro(add_checked chip preset curve schemes)
  tinylimb_add_firmware(checked_${chip} CHIP ${chip} SOURCES schemes.cpp OPT -Os
                        DEFINES TINYLIMB_CHECKED PRESET=${preset} CURVE=${curve} SCHEMES=${schemes})
  list(APPEND chips ${chip})
endmacro()

add_checked(msp430f149 compact p256 paillier,ecdh,elgamal)
add_checked(msp430f1611 fast p256 paillier,meter,rsa)
add_checked(msp430f2618 fast legacy::secp160r1 ecdh,ecdsa,elgamal)
add_checked(msp430f5529 fast p256 rsa,ecdh,elgamal)
add_checked(msp430g2955 fast legacy::secp112r1 paillier,ecdh)
add_checked(atmega128 fast p256 paillier,meter,rsa,ecdh,ecdsa,elgamal)
add_checked(atmega2560 fast p256 paillier,ecdh)
add_checked(atmega328p compact legacy::secp160r1 ecdh,elgamal)

list(JOIN chips "," chips)
tinylimb_add_python_test(checked SOURCES test_checked.py ENV CHECKED_CHIPS=${chips})

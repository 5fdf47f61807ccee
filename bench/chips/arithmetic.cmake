function(add_arithmetic_row operation bits)
  tinylimb_add_bench(${operation}_${bits} CHIPS ${ARGN} SOURCES arithmetic.cpp
                     DEFINES OPERATION=${operation} BITS=${bits})
endfunction()

add_arithmetic_row(mul 160 atmega128)
add_arithmetic_row(mul 256 atmega128)
add_arithmetic_row(mul 2048 msp430f1611 msp430f5529)
add_arithmetic_row(montmul 512 msp430f1611 msp430f2618 msp430f5529 msp430g2955)
add_arithmetic_row(montsqr 512 msp430f1611 msp430f2618 msp430f5529)
add_arithmetic_row(montmul 1024 msp430f1611 msp430f2618 msp430f5529 atmega128)
add_arithmetic_row(montsqr 1024 msp430f1611 msp430f2618 msp430f5529)
add_arithmetic_row(montmul 2048 msp430f1611 msp430f5529)

# The policies that have kernels of their own, and a user's. The sweep has the other sizes.
function(add_policy_row bits choice)
  tinylimb_add_bench(mul_${bits}_${choice} CHIPS ${ARGN} SOURCES arithmetic.cpp
                     DEFINES OPERATION=mul BITS=${bits} PRESET=sweep::presets<BITS>::${choice})
endfunction()

add_policy_row(256 operand_caching msp430f1611 msp430f5529 atmega128)
add_policy_row(256 hybrid msp430f1611 atmega128)
add_policy_row(256 subtractive2 msp430f1611 msp430f5529)
add_policy_row(2048 subtractive5 msp430f1611)
add_policy_row(256 custom msp430f1611)

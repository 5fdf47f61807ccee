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

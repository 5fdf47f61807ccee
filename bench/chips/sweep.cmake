# The policy sweep: rows named operation_bits_choice. ../sweep.hpp defines the choices.
set(swept SWEEP CHIPS msp430f1611 msp430f5529 atmega128)

function(add_sweep operation sizes)
  foreach(bits IN LISTS sizes)
    foreach(choice IN LISTS ARGN)
      tinylimb_add_bench(${operation}_${bits}_${choice} ${swept} SOURCES arithmetic.cpp
                         DEFINES OPERATION=${operation} BITS=${bits} PRESET=sweep::presets<BITS>::${choice})
    endforeach()
  endforeach()
endfunction()

set(methods tuned operand_scanning product_scanning hybrid operand_caching additive2 subtractive2 custom)
add_sweep(mul "256;512;1024;2048" ${methods})
add_sweep(mul 2048 additive3 subtractive3 subtractive5)
add_sweep(sqr "256;2048" ${methods})
add_sweep(montmul "256;2048" word_by_word separated whole_products)

foreach(method binary_vartime sliding_window_vartime fixed_window ladder)
  tinylimb_add_bench(modexp_256_${method} ${swept} SOURCES powers.cpp DEFINES BITS=256 METHOD=${method})
endforeach()
tinylimb_add_bench(modexp_256_comb ${swept} SOURCES powers.cpp DEFINES BITS=256)

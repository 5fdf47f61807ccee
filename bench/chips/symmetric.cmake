tinylimb_add_bench(aes_128_block CHIPS atmega128 msp430f5529 msp430fr5994 SOURCES symmetric.cpp)
tinylimb_add_bench(sha256_block CHIPS atmega128 msp430f5529 SOURCES symmetric.cpp)

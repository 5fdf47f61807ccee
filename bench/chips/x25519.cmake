tinylimb_add_bench(x25519 SOURCES x25519.cpp DEFINES PRESET=fast
                   CHIPS atmega128 msp430f2618 msp430f5529 cortex-m0 cortex-m4)
tinylimb_add_bench(x25519_compact SOURCES x25519.cpp DEFINES PRESET=compact CHIPS atmega328p OPT -Os)
tinylimb_add_bench(curve_x25519 SWEEP SOURCES x25519.cpp DEFINES PRESET=fast CHIPS msp430f5438a)

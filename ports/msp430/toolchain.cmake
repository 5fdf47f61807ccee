# cmake --toolchain ports/msp430/toolchain.cmake -DTINYLIMB_CHIP=msp430f5529 [-DTINYLIMB_COMPILER=gcc]
# chips.cmake lists the chips, and says how to describe another.
include(${CMAKE_CURRENT_LIST_DIR}/../firmware.cmake)
tinylimb_toolchain(msp430 msp430f5529)

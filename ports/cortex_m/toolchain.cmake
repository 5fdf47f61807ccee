# cmake --toolchain ports/cortex_m/toolchain.cmake -DTINYLIMB_CHIP=cortex-m4 [-DTINYLIMB_COMPILER=clang]
# chips.cmake lists the chips, and says how to describe another.
include(${CMAKE_CURRENT_LIST_DIR}/../firmware.cmake)
tinylimb_toolchain(arm cortex-m4)

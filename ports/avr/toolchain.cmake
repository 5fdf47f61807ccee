# cmake --toolchain ports/avr/toolchain.cmake -DTINYLIMB_CHIP=atmega328p [-DTINYLIMB_COMPILER=clang]
# chips.cmake lists the chips, and says how to describe another.
include(${CMAKE_CURRENT_LIST_DIR}/../firmware.cmake)
tinylimb_toolchain(avr atmega328p)

# Older avr-g++ reads headers that -isystem finds as extern "C", which templates cannot be.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

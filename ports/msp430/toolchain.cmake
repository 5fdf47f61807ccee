# cmake --toolchain ports/msp430/toolchain.cmake -DTINYLIMB_CHIP=msp430f5529 [-DTINYLIMB_COMPILER=gcc]
# chips.cmake lists the chips, and says how to describe another.
include(${CMAKE_CURRENT_LIST_DIR}/../firmware.cmake)
tinylimb_toolchain(msp430 msp430f5529)

# Here main is an ordinary function, and running off its end would crash.
string(APPEND CMAKE_CXX_FLAGS_INIT " -Werror=return-type")

# Debian's msp430mcu, if it is installed, gives <msp430.h> and the addresses of the registers that it declares.
set(tinylimb_registers /usr/msp430/lib/ldscripts/${TINYLIMB_CHIP}/periph.x)
if(EXISTS ${tinylimb_registers})
  string(APPEND CMAKE_CXX_FLAGS_INIT " -idirafter /usr/msp430/include")
  string(APPEND CMAKE_CXX_LINK_EXECUTABLE " ${tinylimb_registers}")
endif()

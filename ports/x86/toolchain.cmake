#Builds for x86 - 64 Linux from any machine, with Debian's g++-x86-64-linux-gnu or a native g++.
#cmake - B build-- toolchain ports / x86 / toolchain.cmake
#A native build needs no toolchain file, and no - march flag : the port asks the CPU at run time.
if (NOT CMAKE_HOST_SYSTEM_NAME STREQUAL Linux OR NOT CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL x86_64)
set(CMAKE_SYSTEM_NAME Linux) set(CMAKE_SYSTEM_PROCESSOR x86_64)
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu - x86_64 - L / usr / x86_64 - linux - gnu) endif()

        if (NOT CMAKE_CXX_COMPILER) set(CMAKE_CXX_COMPILER x86_64 - linux - gnu - g++) endif()

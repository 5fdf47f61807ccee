# How firmware is compiled and linked, for the toolchain files and for the project's own tests alike.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/msp430/chips.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/avr/chips.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/cortex_m/chips.cmake)

# tinylimb_firmware_tools(chip compiler folder)
# `compiler` is gcc, clang, gcc-large for the MSP430X's large model, or empty for the family's usual one.
# Start-up code is built into `folder`. Sets:
#   firmware_compiler, firmware_flags   to compile
#   firmware_size_flags                 to add to those, with -Os
#   firmware_linker                     to link: a command, before the objects
#   firmware_startup, firmware_runtime  to link: after the objects
#   firmware_no_startup                 to link without start-up code
macro(tinylimb_firmware_tools chip compiler folder)
  if(NOT "${compiler}" MATCHES "^(gcc|clang|)$" AND NOT "${chip}:${compiler}" MATCHES "^msp430.*:gcc-large$")
    message(FATAL_ERROR "The firmware compiler is gcc or clang (or gcc-large on MSP430), not '${compiler}'")
  endif()
  set(firmware_flags -fno-exceptions -fno-rtti -fno-threadsafe-statics -ffunction-sections -fdata-sections)
  set(firmware_size_flags "")
  if("${chip}" MATCHES "^msp430")
    tinylimb_msp430_tools("${chip}" "${compiler}" "${folder}")
  elseif("${chip}" MATCHES "^cortex-m")
    tinylimb_cortex_m_tools("${chip}" "${compiler}" "${folder}")
  else()
    tinylimb_avr_tools("${chip}" "${compiler}")
  endif()
endmacro()

# The body of a toolchain file, for TINYLIMB_CHIP and TINYLIMB_COMPILER.
macro(tinylimb_toolchain processor example_chip)
  if(NOT TINYLIMB_CHIP)
    message(FATAL_ERROR "Name the chip, as in -DTINYLIMB_CHIP=${example_chip}")
  endif()
  tinylimb_firmware_tools("${TINYLIMB_CHIP}" "${TINYLIMB_COMPILER}" "${CMAKE_BINARY_DIR}/tinylimb-runtime")
  set(CMAKE_SYSTEM_NAME Generic)
  set(CMAKE_SYSTEM_PROCESSOR ${processor})
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TINYLIMB_CHIP TINYLIMB_COMPILER TINYLIMB_CHIP_FACTS
       TINYLIMB_CLANG TINYLIMB_LLD TINYLIMB_MSP430_GCC TINYLIMB_AVR_GCC TINYLIMB_ARM_GCC)
  set(CMAKE_CXX_COMPILER ${firmware_compiler})
  set(CMAKE_EXECUTABLE_SUFFIX_CXX .elf)
  list(JOIN firmware_flags " " CMAKE_CXX_FLAGS_INIT)
  list(JOIN firmware_size_flags " " CMAKE_CXX_FLAGS_MINSIZEREL_INIT)
  set(CMAKE_CXX_LINK_EXECUTABLE ${firmware_linker} <LINK_FLAGS> <OBJECTS> <LINK_LIBRARIES> ${firmware_startup}
      ${firmware_runtime} -o <TARGET>)
  list(TRANSFORM CMAKE_CXX_LINK_EXECUTABLE REPLACE "^(.* .*)$" "\"\\1\"")
  list(JOIN CMAKE_CXX_LINK_EXECUTABLE " " CMAKE_CXX_LINK_EXECUTABLE)
endmacro()

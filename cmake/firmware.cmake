# Firmware built from the host project, with the tools that the toolchain files use.
include(${CMAKE_CURRENT_LIST_DIR}/../ports/firmware.cmake)

set(TINYLIMB_FIRMWARE_DIR ${CMAKE_BINARY_DIR}/firmware)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH TINYLIMB_ROOT)
set(TINYLIMB_FIRMWARE_FLAGS -std=c++11 -Wall -Wextra -Wshadow -I${TINYLIMB_ROOT}/include
    -I${TINYLIMB_ROOT}/tools/sim/include -I${TINYLIMB_ROOT}/tests)
if(TINYLIMB_WERROR)
  list(APPEND TINYLIMB_FIRMWARE_FLAGS -Werror)
endif()

# Tests with msp430-elf-g++ (see scripts/build-msp430-gcc) exist only where it is found.
find_program(TINYLIMB_MSP430_GCC msp430-elf-g++)

# Appends to a list of flags. These GCCs hold a constructor template's parameters against later globals.
macro(tinylimb_drop_false_warnings flags)
  if(firmware_compiler STREQUAL TINYLIMB_ARM_GCC OR firmware_compiler STREQUAL TINYLIMB_MSP430_GCC)
    list(APPEND ${flags} -Wno-shadow)
  endif()
endmacro()

# Notes how a source is compiled, the first time that it is seen for a chip family, for scripts/lint.
function(tinylimb_note_firmware_source chip source)
  string(SUBSTRING ${chip} 0 3 family)
  get_property(seen GLOBAL PROPERTY tinylimb_firmware_${family}_${source})
  if(NOT seen)
    set_property(GLOBAL PROPERTY tinylimb_firmware_${family}_${source} ON)
    tinylimb_firmware_tools(${chip} clang ${TINYLIMB_FIRMWARE_DIR}/runtime)
    string(JOIN "\t" line ${source} ${firmware_flags} ${ARGN})
    file(APPEND ${TINYLIMB_FIRMWARE_DIR}/sources.tsv "${line}\n")
  endif()
endfunction()
file(WRITE ${TINYLIMB_FIRMWARE_DIR}/sources.tsv "")

# tinylimb_add_firmware(name CHIP chip SOURCES file... [COMPILER gcc|clang] [OPT -O2 [-flto]] [DEFINES NAME=value...]
#                       [INCLUDES folder...] [DEPENDS generated-file-or-target...] [FOOTPRINT function]
#                       [FULL|ON_DEMAND])
# The target `name` builds ${TINYLIMB_FIRMWARE_DIR}/name.elf. With FOOTPRINT it also links
# name.footprint.elf, which holds only what that extern "C" function reaches. ON_DEMAND firmware is built
# only when named.
function(tinylimb_add_firmware name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FULL;ON_DEMAND" "CHIP;COMPILER;FOOTPRINT"
                        "SOURCES;OPT;DEFINES;INCLUDES;DEPENDS")
  tinylimb_firmware_tools("${arg_CHIP}" "${arg_COMPILER}" ${TINYLIMB_FIRMWARE_DIR}/runtime)
  if(NOT arg_OPT)
    set(arg_OPT -O2)
  elseif("-Os" IN_LIST arg_OPT)
    list(APPEND arg_OPT ${firmware_size_flags})
  endif()
  if(NOT CMAKE_CURRENT_SOURCE_DIR MATCHES "/(examples/[^/]*|tests/fit)$")
    list(APPEND arg_DEFINES TINYLIMB_NO_STACK_CHECK)  # harnesses fill the RAM, and the simulator watches their stack
  endif()
  list(TRANSFORM arg_DEFINES PREPEND -D)
  list(TRANSFORM arg_INCLUDES PREPEND -I)
  set(flags ${TINYLIMB_FIRMWARE_FLAGS} -I${CMAKE_CURRENT_BINARY_DIR} ${arg_INCLUDES} ${arg_DEFINES})
  if("-flto" IN_LIST arg_OPT AND NOT firmware_compiler STREQUAL TINYLIMB_CLANG)
    list(APPEND firmware_linker ${arg_OPT})
  endif()
  tinylimb_drop_false_warnings(arg_OPT)

  set(stem ${TINYLIMB_FIRMWARE_DIR}/${name})
  set(objects "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM file)
    set(object ${stem}.${file}.o)
    list(APPEND objects ${object})
    add_custom_command(OUTPUT ${object} DEPENDS ${source} ${arg_DEPENDS} DEPFILE ${object}.d VERBATIM
                       COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${firmware_compiler} ${firmware_flags} ${flags} ${arg_OPT}
                               -MD -MF ${object}.d -c ${source} -o ${object}
                       WORKING_DIRECTORY ${CMAKE_BINARY_DIR})
    if(NOT arg_FULL AND NOT arg_ON_DEMAND)
      tinylimb_note_firmware_source(${arg_CHIP} ${source} ${flags})
    endif()
  endforeach()

  set(images ${stem}.elf)
  set(link COMMAND ${firmware_linker} ${objects} ${firmware_startup} ${firmware_runtime} -o ${stem}.elf)
  if(arg_FOOTPRINT)
    list(APPEND images ${stem}.footprint.elf)
    list(APPEND link COMMAND ${firmware_linker} ${firmware_no_startup} -e ${arg_FOOTPRINT} ${objects}
         ${firmware_runtime} -o ${stem}.footprint.elf)
  endif()
  add_custom_command(OUTPUT ${images} ${link} DEPENDS ${objects} ${firmware_startup} ${firmware_runtime} VERBATIM)
  if(arg_FULL)
    add_custom_target(${name} DEPENDS ${images})
    add_dependencies(full ${name})
  elseif(arg_ON_DEMAND)
    add_custom_target(${name} DEPENDS ${images})
  else()
    add_custom_target(${name} ALL DEPENDS ${images})
  endif()
  add_dependencies(${name} tinylimb-sim)
endfunction()

# tinylimb_add_firmware_test(name <as tinylimb_add_firmware> [ARGS simulator-option...])
# Builds the firmware and runs it; it passes by returning 0 from main.
function(tinylimb_add_firmware_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FULL "CHIP;COMPILER" "ARGS;SOURCES;OPT;DEFINES;INCLUDES;DEPENDS")
  set(forwarded "")
  foreach(keyword CHIP COMPILER SOURCES OPT DEFINES INCLUDES DEPENDS)
    list(APPEND forwarded ${keyword} ${arg_${keyword}})
  endforeach()
  string(REPLACE cortex-m3 cortex-m4 simulated ${arg_CHIP})  # the M4 runs all of the M3's code
  add_test(NAME ${name} COMMAND tinylimb-sim ${simulated} ${TINYLIMB_FIRMWARE_DIR}/${name}.elf ${arg_ARGS})
  set_tests_properties(${name} PROPERTIES LABELS chip)
  if(arg_FULL)
    list(APPEND forwarded FULL)
    tinylimb_mark_full(${name})
  endif()
  tinylimb_add_firmware(${name} ${forwarded})
endfunction()

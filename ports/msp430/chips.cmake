# MSP430 chips and their tools; see ../firmware.cmake. Neither compiler needs a C library or libgcc.

# Compiles one file of runtime/, unless its object is up to date.
function(tinylimb_msp430_compile source object)
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime/${source})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  if(${source} IS_NEWER_THAN ${object})
    execute_process(COMMAND ${ARGN} -Os -c ${source} -o ${object} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

function(tinylimb_msp430_linker_script path ram ram_bytes flash vectors watchdog)
  math(EXPR last "(0xfffe - ${vectors}) / 2")
  set(vector_table "")
  foreach(number RANGE 1 ${last})
    string(APPEND vector_table "KEEP(*(__interrupt_vector_${number})) . = ABSOLUTE(${vectors} + ${number} * 2);\n    ")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime/link.ld.in ${path} @ONLY)
endfunction()

function(tinylimb_msp430_tools chip compiler folder)
  # For another chip, give its row as -DTINYLIMB_CHIP_FACTS="32;0x2400;8192;0x4400;0xff80;0x15c".
  #                     multiplier  RAM     bytes  flash   vectors WDTCTL
  set(facts_msp430f149  16          0x0200  2048   0x1100  0xffe0  0x120)
  set(facts_msp430f1611 16          0x1100  10240  0x4000  0xffe0  0x120)
  set(facts_msp430f2618 16          0x1100  8192   0x3100  0xffc0  0x120)
  set(facts_msp430f5529 32          0x2400  8192   0x4400  0xff80  0x15c)
  set(facts_msp430g2955 0           0x1100  4096   0x2100  0xffe0  0x120)
  set(facts ${facts_${chip}})
  set(cache -DTINYLIMB_MSP430_CACHE=0)  # those above have flash; another chip may have FRAM
  if("${facts}" STREQUAL "")
    set(facts ${TINYLIMB_CHIP_FACTS})
    set(cache "")
  endif()
  list(LENGTH facts count)
  if(NOT count EQUAL 6)
    message(FATAL_ERROR "Unknown chip '${chip}': describe it as ${CMAKE_CURRENT_FUNCTION_LIST_FILE} says")
  endif()
  list(POP_FRONT facts multiplier)
  list(GET facts 1 ram_bytes)
  tinylimb_msp430_linker_script(${folder}/${chip}.ld ${facts})

  # The compiler's own products go through runtime/, so they never disturb the hardware multiplier.
  list(APPEND firmware_flags -ffreestanding -mhwmult=none)
  if(compiler STREQUAL "gcc")
    find_program(TINYLIMB_MSP430_GCC msp430-elf-g++ REQUIRED)
    set(program ${TINYLIMB_MSP430_GCC})
    list(APPEND firmware_flags -mcpu=msp430 --param=min-pagesize=0)  # registers live at low addresses
    set(linker ${program} -mcpu=msp430 -nostdlib -Wl,-n,--gc-sections,--no-warn-rwx-segments)
  else()
    find_program(TINYLIMB_CLANG NAMES clang++-19 clang++ REQUIRED)
    find_program(TINYLIMB_LLD NAMES ld.lld-19 ld.lld REQUIRED)
    set(compiler clang)
    set(program ${TINYLIMB_CLANG})
    list(APPEND firmware_flags --target=msp430)
    set(linker ${TINYLIMB_LLD} -n --gc-sections)
  endif()

  set(objects "")
  foreach(source startup.S helpers.S support.cpp)
    list(APPEND objects ${folder}/${source}.${compiler}.o)
    tinylimb_msp430_compile(${source} ${folder}/${source}.${compiler}.o ${program} ${firmware_flags} -w)
  endforeach()
  list(POP_FRONT objects startup)

  string(TOUPPER ${chip} device)
  set(firmware_compiler ${program} PARENT_SCOPE)
  set(firmware_flags ${firmware_flags} -D__${device}__ -DTINYLIMB_MSP430_MULTIPLIER=${multiplier}
      ${cache} -DTINYLIMB_RAM_BYTES=${ram_bytes} PARENT_SCOPE)
  set(firmware_linker ${linker} -T ${folder}/${chip}.ld PARENT_SCOPE)
  set(firmware_startup ${startup} PARENT_SCOPE)
  set(firmware_runtime ${objects} PARENT_SCOPE)
  set(firmware_no_startup "" PARENT_SCOPE)
endfunction()

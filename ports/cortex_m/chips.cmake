# Cortex-M chips and their tools; see ../firmware.cmake. A chip is named by its core, as -mcpu names it.
# arm-none-eabi-g++ links for both compilers, with newlib's memcpy and libgcc.
function(tinylimb_cortex_m_tools chip compiler folder)
  # For another memory map, or another core, give its row as -DTINYLIMB_CHIP_FACTS="0x8000000;65536;0x20000000;8192".
  #                   flash bytes   RAM         bytes
  set(facts_cortex-m0 0     262144  0x20000000  32768)
  set(facts_cortex-m3 0     524288  0x20000000  65536)
  set(facts_cortex-m4 0     524288  0x20000000  65536)
  set(facts ${TINYLIMB_CHIP_FACTS})
  if("${facts}" STREQUAL "")
    set(facts ${facts_${chip}})
  endif()
  list(LENGTH facts count)
  if(NOT count EQUAL 4)
    message(FATAL_ERROR "Unknown chip '${chip}': describe it as ${CMAKE_CURRENT_FUNCTION_LIST_FILE} says")
  endif()
  list(POP_FRONT facts flash flash_bytes ram ram_bytes)
  set(runtime ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime)
  configure_file(${runtime}/link.ld.in ${folder}/${chip}.ld @ONLY)

  find_program(TINYLIMB_ARM_GCC arm-none-eabi-g++ REQUIRED)
  set(core -mcpu=${chip} -mthumb -mfloat-abi=soft)
  set(firmware_compiler ${TINYLIMB_ARM_GCC} PARENT_SCOPE)
  if(compiler STREQUAL "clang")
    find_program(TINYLIMB_CLANG NAMES clang++-19 clang++ REQUIRED)
    set(firmware_compiler ${TINYLIMB_CLANG} PARENT_SCOPE)
    list(APPEND firmware_flags --target=arm-none-eabi -nostdinc++  # or it finds the host's libc++
         -fshort-enums)  # as GCC's libraries have them
  endif()

  foreach(source startup support)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime}/${source}.S)
    if(${runtime}/${source}.S IS_NEWER_THAN ${folder}/${chip}.${source}.o)
      execute_process(COMMAND ${TINYLIMB_ARM_GCC} ${core} -c ${runtime}/${source}.S -o ${folder}/${chip}.${source}.o
                      COMMAND_ERROR_IS_FATAL ANY)
    endif()
  endforeach()
  if(NOT TINYLIMB_LIBRARIES_${chip})
    foreach(library libc.a libgcc.a)
      execute_process(COMMAND ${TINYLIMB_ARM_GCC} ${core} -print-file-name=${library} OUTPUT_VARIABLE path
                      OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
      list(APPEND libraries ${path})
    endforeach()
    set(TINYLIMB_LIBRARIES_${chip} ${libraries} CACHE INTERNAL "")
  endif()

  set(firmware_flags ${firmware_flags} ${core} -DTINYLIMB_RAM_BYTES=${ram_bytes} PARENT_SCOPE)
  set(firmware_linker ${TINYLIMB_ARM_GCC} ${core} -nostdlib -Wl,--gc-sections,-z,noexecstack -T ${folder}/${chip}.ld
      PARENT_SCOPE)
  set(firmware_startup ${folder}/${chip}.startup.o PARENT_SCOPE)
  set(firmware_runtime ${folder}/${chip}.support.o ${TINYLIMB_LIBRARIES_${chip}} PARENT_SCOPE)
  set(firmware_no_startup "" PARENT_SCOPE)
endfunction()

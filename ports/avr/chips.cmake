# AVR chips and their tools; see ../firmware.cmake. Start-up code and linker scripts are avr-libc's.
function(tinylimb_avr_tools chip compiler)
  # Bytes of RAM. For another chip, give them as -DTINYLIMB_CHIP_FACTS=16384.
  set(facts_atmega128 4096)
  set(facts_atmega2560 8192)
  set(facts_atmega328p 2048)
  set(ram_bytes ${facts_${chip}})
  if(NOT ram_bytes)
    set(ram_bytes ${TINYLIMB_CHIP_FACTS})
  endif()
  if(NOT ram_bytes MATCHES "^[0-9]+$")
    message(FATAL_ERROR "Unknown chip '${chip}': describe it as ${CMAKE_CURRENT_FUNCTION_LIST_FILE} says")
  endif()

  find_program(TINYLIMB_AVR_GCC avr-g++ REQUIRED)
  set(firmware_compiler ${TINYLIMB_AVR_GCC} PARENT_SCOPE)
  if(compiler STREQUAL "clang")
    find_program(TINYLIMB_CLANG NAMES clang++-19 clang++ REQUIRED)
    set(firmware_compiler ${TINYLIMB_CLANG} PARENT_SCOPE)
    # avr-g++ links them, and must not be told to relax: that corrupts these objects.
    list(APPEND firmware_flags --target=avr)
    list(APPEND firmware_flags -fno-c++-static-destructors)  # registering one would link the heap
  endif()
  set(firmware_flags ${firmware_flags} -mmcu=${chip} -DTINYLIMB_RAM_BYTES=${ram_bytes} PARENT_SCOPE)
  set(firmware_linker ${TINYLIMB_AVR_GCC} -mmcu=${chip} -Wl,--gc-sections PARENT_SCOPE)
  set(firmware_startup "" PARENT_SCOPE)
  set(firmware_runtime "" PARENT_SCOPE)
  set(firmware_no_startup -nostartfiles PARENT_SCOPE)
endfunction()

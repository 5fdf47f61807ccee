if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  return()
endif()

tinylimb_add_test(x86 SOURCES port_test.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  tinylimb_add_test(x86_ifma SOURCES ifma_test.cpp stepping_test.cpp)
endif()
tinylimb_add_test(x86_batches SOURCES batches_test.cpp adder_test.cpp FULL)

# The lane code in plain C++, so that it runs on every CPU.
tinylimb_add_test(x86_plain_lanes SOURCES ifma_test.cpp batches_test.cpp adder_test.cpp)
target_compile_options(x86_plain_lanes PRIVATE -DTINYLIMB_PLAIN_LANES -Wno-psabi)

# The same program on emulated CPUs, which fault on an instruction that they lack.
find_program(TINYLIMB_QEMU_X86 qemu-x86_64)
if(TINYLIMB_QEMU_X86 AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|-march")
  foreach(cpu IN ITEMS core2duo Haswell)
    add_test(NAME x86_on_${cpu} COMMAND ${TINYLIMB_QEMU_X86} -cpu ${cpu} $<TARGET_FILE:x86> [any_cpu])
    set_tests_properties(x86_on_${cpu} PROPERTIES LABELS host)
  endforeach()
endif()

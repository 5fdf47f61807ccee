tinylimb_add_test(integer_test SOURCES integer_test.cpp)
tinylimb_add_test(modular_test SOURCES modular_test.cpp)
tinylimb_add_test(presets_test SOURCES presets_test.cpp)
foreach(name division_test signed_test theory_test standard_library_test)
  tinylimb_add_test(${name} SOURCES ${name}.cpp)
  set_source_files_properties(${name}.cpp PROPERTIES COMPILE_OPTIONS -O0)  # they take longer to build than to run
endforeach()
tinylimb_add_python_test(numbers_at_compile_time SOURCES test_compile_time.py)

# Each image is chip_compiler_optimisation.
function(add_calculator_test name images)
  foreach(image IN LISTS images)
    string(REGEX MATCH "(.*)_(.*)_(.*)" parts ${image})
    set(way CHIP ${CMAKE_MATCH_1} COMPILER ${CMAKE_MATCH_2} OPT -${CMAKE_MATCH_3} ${ARGN})
    foreach(program calculator theory_calculator)
      tinylimb_add_firmware(${program}_${image} ${way} SOURCES ${program}.cpp)
    endforeach()
  endforeach()
  list(JOIN images , names)
  tinylimb_add_python_test(${name} SOURCES test_chips.py ENV IMAGES=${names} ${ARGN})
endfunction()

add_calculator_test(numbers_on_chips "msp430f1611_clang_Os;atmega128_gcc_Os")
add_calculator_test(numbers_on_more_chips "msp430f5529_clang_O2;atmega128_gcc_O2;atmega128_clang_Os;atmega128_clang_O2" FULL)

tinylimb_add_firmware(operator_stack CHIP atmega128 OPT -Os SOURCES operator_stack.cpp)
tinylimb_add_python_test(numbers_on_the_stack SOURCES test_stack.py)

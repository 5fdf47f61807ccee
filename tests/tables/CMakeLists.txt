# Meters whose tables no array of their compiler could hold.
set(keys ${PROJECT_SOURCE_DIR}/tests/security/keys)
set(quick_cases "")
set(full_cases "")

# large_table(key table-bytes chip compiler flag... [FULL])
function(large_table key bytes chip compiler)
  cmake_parse_arguments(PARSE_ARGV 4 arg FULL "" "")
  set(name tables_${key}_${bytes}_${chip}_${compiler})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/large.hpp DEPENDS tinylimb_command VERBATIM
                     COMMAND tinylimb_command header ${keys}/${key}.key --name large --layout ${keys}/layout.json
                             --table-bytes ${bytes} -o ${folder}/large.hpp)
  set(cases quick_cases)
  if(arg_FULL)
    set(full FULL)
    set(cases full_cases)
  endif()
  tinylimb_add_firmware(${name} CHIP ${chip} COMPILER ${compiler} OPT ${arg_UNPARSED_ARGUMENTS} INCLUDES ${folder}
                        SOURCES meter.cpp second_file.cpp DEPENDS ${folder}/large.hpp ${full})
  set(${cases} "${${cases}} ${name},${key},${bytes},${chip}" PARENT_SCOPE)
endfunction()

large_table(paillier_512 140000 atmega2560 gcc -Os -flto)
large_table(elgamal_256 90000 atmega128 clang -Os)
large_table(paillier_512 32768 msp430f1611 clang -Os)
large_table(paillier_1024 65536 atmega128 gcc -O2 FULL)
large_table(elgamal_256 200000 atmega2560 gcc -O2 FULL)
if(TINYLIMB_MSP430_GCC)
  large_table(paillier_512 32768 msp430f1611 gcc -Os FULL)
endif()

tinylimb_add_python_test(large_tables SOURCES test_tables.py ENV "TABLE_CASES=${quick_cases}")
tinylimb_add_python_test(large_tables_full SOURCES test_tables.py ENV "TABLE_CASES=${full_cases}" FULL)

# A meter with a built-in key, and the same key as a bundle in flash.
set(keys ${PROJECT_SOURCE_DIR}/tests/security/keys)
foreach(case paillier_512,atmega2560,80000 elgamal_160,msp430f1611,4096)
  string(REPLACE , ";" parts ${case})
  list(POP_FRONT parts key chip bytes)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${key})
  set(header tinylimb_command header ${keys}/${key}.key --layout ${keys}/layout.json --table-bytes ${bytes})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/built_in.hpp ${folder}/same.bundle DEPENDS tinylimb_command VERBATIM
                     COMMAND ${header} --name built_in -o ${folder}/built_in.hpp
                     COMMAND ${header} --format binary -o ${folder}/same.bundle)
  tinylimb_add_firmware(bundle_${chip} CHIP ${chip} OPT -Os SOURCES meter.cpp INCLUDES ${folder}
                        DEFINES "BUNDLE_FILE=\"${folder}/same.bundle\"" DEPENDS ${folder}/built_in.hpp)
endforeach()
tinylimb_add_firmware(bundle_borrower CHIP msp430f5529 OPT -Os SOURCES borrower.cpp)
tinylimb_add_python_test(bundles SOURCES test_bundles.py)

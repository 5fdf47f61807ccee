tinylimb_add_example_key(command_key KEYGEN rsa)
tinylimb_add_example_key(signing_key KEYGEN rsa HEADER --private)
tinylimb_add_firmware(signed_command_node CHIP msp430f5529 SOURCES node.cpp DEPENDS command_key_header signing_key_header
                      ${CMAKE_CURRENT_BINARY_DIR}/command_key.hpp ${CMAKE_CURRENT_BINARY_DIR}/signing_key.hpp)
tinylimb_add_python_test(example_signed_command SOURCES test_signed_command.py)

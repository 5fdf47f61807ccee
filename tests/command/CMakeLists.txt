tinylimb_add_python_test(command SOURCES .)

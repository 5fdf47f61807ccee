tinylimb_add_python_test(headers SOURCES test_headers.py)

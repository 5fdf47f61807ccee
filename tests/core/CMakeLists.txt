tinylimb_add_test(core SOURCES arithmetic_test.cpp)

tinylimb_add_test(integer_test SOURCES integer_test.cpp)
tinylimb_add_test(modular_test SOURCES modular_test.cpp)

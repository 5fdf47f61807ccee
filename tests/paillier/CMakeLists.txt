tinylimb_add_test(paillier SOURCES typed_test.cpp host_test.cpp)

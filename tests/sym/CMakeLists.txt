find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tinylimb_add_test(sym SOURCES sym_test.cpp LIBS OpenSSL::Crypto)
tinylimb_add_test(sym_vectors SOURCES vectors_test.cpp)

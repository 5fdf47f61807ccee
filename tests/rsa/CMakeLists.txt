tinylimb_add_test(rsa SOURCES operations_test.cpp)
tinylimb_add_test(rsa_vectors SOURCES vectors_test.cpp)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tinylimb_add_test(rsa_openssl SOURCES openssl_test.cpp LIBS OpenSSL::Crypto)

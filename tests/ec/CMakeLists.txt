find_package(OpenSSL REQUIRED COMPONENTS Crypto)

tinylimb_add_test(ec_host SOURCES host_test.cpp LIBS OpenSSL::Crypto)

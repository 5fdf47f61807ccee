find_package(OpenSSL REQUIRED COMPONENTS Crypto)

tinylimb_add_test(ec_host SOURCES host_test.cpp LIBS OpenSSL::Crypto)
tinylimb_add_test(ec_typed SOURCES typed_test.cpp LIBS OpenSSL::Crypto)
tinylimb_add_test(ec_toy SOURCES toy_test.cpp)

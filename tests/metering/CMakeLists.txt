find_package(Threads REQUIRED)
tinylimb_add_test(metering SOURCES metering_test.cpp LIBS Threads::Threads)

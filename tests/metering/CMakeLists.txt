find_package(Threads REQUIRED)
tinylimb_add_test(metering SOURCES metering_test.cpp LIBS Threads::Threads)
tinylimb_add_test(metering_relay SOURCES relay_test.cpp)
target_compile_options(metering_relay PRIVATE -O0)
target_compile_definitions(metering_relay PRIVATE STORED="${PROJECT_SOURCE_DIR}/tests/frozen/authenticated/stored/")

# ThreadSanitizer combines with no other sanitizer, and older ones cannot start under wide address randomisation.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  add_executable(metering_threads threads.cpp)
  target_link_libraries(metering_threads PRIVATE tinylimb::tinylimb Threads::Threads)
  target_compile_options(metering_threads PRIVATE -O0 -g1 -fsanitize=thread)
  target_link_options(metering_threads PRIVATE -fsanitize=thread)
  add_test(NAME metering_threads COMMAND sh -c "setarch -R true && exec setarch -R \"$0\" || exec \"$0\""
                                         $<TARGET_FILE:metering_threads>)
endif()

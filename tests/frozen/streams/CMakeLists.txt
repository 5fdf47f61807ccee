# Frozen with release 1.1: the host's calls on streams of messages.
find_package(Threads REQUIRED)
add_executable(frozen_streams streams.cpp)
target_link_libraries(frozen_streams PRIVATE tinylimb::tinylimb Threads::Threads)
target_compile_options(frozen_streams PRIVATE -O0)
add_test(NAME frozen_streams COMMAND frozen_streams WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/../stored)

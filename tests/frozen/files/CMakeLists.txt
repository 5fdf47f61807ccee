# host/files.hpp and host/text.hpp as release 1.1 offered them. The key in stored/ is public test data.
add_executable(frozen_files files.cpp)
target_link_libraries(frozen_files PRIVATE tinylimb::files)
target_compile_options(frozen_files PRIVATE -O0)
add_test(NAME frozen_files COMMAND frozen_files WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/../stored)

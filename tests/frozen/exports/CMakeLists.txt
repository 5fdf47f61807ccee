# Frozen with release 1.1: long CSV files, senders' names and stated encodings.
add_executable(frozen_names names.cpp)
target_link_libraries(frozen_names PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_names PRIVATE -O0)
add_test(NAME frozen_names COMMAND frozen_names)
tinylimb_add_python_test(frozen_exports SOURCES test_long_files.py)

add_subdirectory(chips)
add_subdirectory(server)
add_subdirectory(host)

find_package(Python3 REQUIRED)
add_test(NAME documented_figures COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/report/tables.py --check)

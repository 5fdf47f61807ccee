find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(SIMAVR_LIBRARY simavr REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_library(UNICORN_LIBRARY unicorn REQUIRED)

add_executable(tinylimb-sim main.cpp report.cpp image.cpp machine.cpp msp430.cpp multiplier.cpp avr.cpp)
target_link_libraries(tinylimb-sim PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${SIMAVR_LIBRARY} ${ELF_LIBRARY})
target_sources(tinylimb-sim PRIVATE cortex_m.cpp thumb.cpp)
target_link_libraries(tinylimb-sim PRIVATE ${UNICORN_LIBRARY})
# These two are slow to optimise and never hot.
set_source_files_properties(main.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)

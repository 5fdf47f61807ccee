# The fuzzers need clang whatever the project's compiler is, so they are built by commands of their own.
find_program(TINYLIMB_CLANG NAMES clang++-19 clang++ REQUIRED)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(own_sources main.cpp authenticated.cpp bundles.cpp numbers.cpp keys.cpp metering.cpp trustees.cpp)

# Never built: it gives the linter these sources' flags.
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${own_sources})
target_link_libraries(fuzz_sources PRIVATE tinylimb_cli)

get_target_property(sources tinylimb_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "^(add|decrypt|devices|encrypt|enrol|inspect|key|layout_file|output|phe|trustees)\\.cpp$")  # commands, not parsers
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/tools/cli/)
list(TRANSFORM own_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

# They are compiled as one, like the command.
list(APPEND sources ${own_sources})
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"")
list(JOIN sources "\n" includes)
set(source ${CMAKE_CURRENT_BINARY_DIR}/fuzzers.cpp)
file(CONFIGURE OUTPUT ${source} CONTENT "${includes}\n")

# tinylimb_add_fuzzer(name optimisation [ALL])
function(tinylimb_add_fuzzer name optimisation)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
                     COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${TINYLIMB_CLANG} -std=c++17 ${optimisation} ${sanitizers}
                             -gline-tables-only -ffunction-sections -DTINYLIMB_CHECKED -I${PROJECT_SOURCE_DIR}/include
                             -I${PROJECT_SOURCE_DIR}/tools -MD -MF ${object}.d -c ${source} -o ${object}
                     WORKING_DIRECTORY ${CMAKE_BINARY_DIR})
  set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
  add_custom_command(OUTPUT ${program} DEPENDS ${object} VERBATIM
                     COMMAND ${TINYLIMB_CLANG} ${sanitizers} -fuse-ld=lld ${object} ${TINYLIMB_CSV_LIBRARY}
                             ${TINYLIMB_UTF8PROC_LIBRARY} ${GMPXX_LIBRARY} ${GMP_LIBRARY} -lcrypto -o ${program})
  add_custom_target(${name} ${ARGN} DEPENDS ${program})
endfunction()

# The tests' program builds quickly; that of scripts/fuzz runs quickly.
tinylimb_add_fuzzer(tinylimb-fuzz-brief -O0 ALL)
tinylimb_add_fuzzer(tinylimb-fuzz -O1)

foreach(target arithmetic authenticated bundles csv csv_numbers integer_text key_files key_json layouts messages phe_files points rosters trustee_files trustee_parts x25519)
  add_test(NAME fuzz_${target} COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tinylimb-fuzz-brief ${target} corpus/${target}
                                       -max_total_time=2 -seed=1 -verbosity=0)
endforeach()

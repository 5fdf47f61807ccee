# How tests are declared. A test that exits with 77 is reported as skipped. One marked FULL is
# slow: only the `full` target builds it, and only `scripts/test --full` runs it.
add_custom_target(full)

function(tinylimb_mark_full test)
  set_property(TEST ${test} APPEND PROPERTY LABELS full)
  foreach(target IN LISTS ARGN)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(full ${target})
  endforeach()
endfunction()

# tinylimb_add_test(name SOURCES file... [LIBS library...] [FULL])
# A Catch2 program with the library's invariant checks on. Target and test are both called `name`.
function(tinylimb_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FULL "" "SOURCES;LIBS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE tinylimb_test_main ${arg_LIBS})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS host)
  if(arg_FULL)
    tinylimb_mark_full(${name} ${name})
  endif()
endfunction()

# tinylimb_add_python_test(name SOURCES file... [ENV NAME=value...] [FULL])
# Runs pytest, with pheutil on the path. The environment names the command (TINYLIMB), the simulator
# (TINYLIMB_SIM), the checkout (TINYLIMB_SOURCE) and the build folder (TINYLIMB_BUILD).
set(TINYLIMB_VENV ${PROJECT_SOURCE_DIR}/build/venv CACHE PATH "Python environment for the tests")
add_test(NAME python_environment COMMAND ${PROJECT_SOURCE_DIR}/scripts/lib/make-venv ${TINYLIMB_VENV})
set_tests_properties(python_environment PROPERTIES FIXTURES_SETUP python)

function(tinylimb_add_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FULL "" "SOURCES;ENV")
  add_test(NAME ${name} COMMAND ${TINYLIMB_VENV}/bin/python -m pytest -q -rsf --tb=short -p no:cacheprovider ${arg_SOURCES}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment
      TINYLIMB=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tinylimb TINYLIMB_SIM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tinylimb-sim
      TINYLIMB_SOURCE=${PROJECT_SOURCE_DIR} TINYLIMB_BUILD=${PROJECT_BINARY_DIR}
      PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/sim PYTHONDONTWRITEBYTECODE=1 ${arg_ENV})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED python ENVIRONMENT "${environment}"
                       ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${TINYLIMB_VENV}/bin)
  if(arg_FULL)
    tinylimb_mark_full(${name})
  endif()
endfunction()

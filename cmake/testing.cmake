# How tests are declared. One marked FULL is slow: only the `full` target builds it, and only
# `scripts/test --full` runs it.
#
# A case that needs what a machine may lack, such as the vectors, is marked may_skip. It becomes a test of its own,
# NAME/CASE, which ctest can show as skipped without hiding the cases that ran. Any other case fails if it skips.
add_custom_target(full)

function(tinylimb_mark_full tests)
  set_property(TEST ${tests} APPEND PROPERTY LABELS full)
  foreach(target IN LISTS ARGN)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(full ${target})
  endforeach()
endfunction()

# Sets `cases` to the first group of each match of `marked` in the sources, and `has_others` to whether `any`
# matches more often.
function(tinylimb_find_cases marked any)
  set(text "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} part)
    string(APPEND text "${part}")
  endforeach()
  string(REGEX REPLACE "[][;]" " " text "${text}")  # these would join or split a list's items
  string(REGEX MATCHALL "${marked}" found "${text}")
  string(REGEX MATCHALL "${any}" all "${text}")
  list(TRANSFORM found REPLACE "${marked}" "\\1")
  list(LENGTH found found_count)
  list(LENGTH all all_count)
  set(cases "${found}" PARENT_SCOPE)
  set(has_others ON PARENT_SCOPE)
  if(found AND found_count EQUAL all_count)
    set(has_others OFF PARENT_SCOPE)
  endif()
endfunction()

# tinylimb_add_test(name SOURCES file... [LIBS library...] [FULL])
# A Catch2 program with the library's invariant checks on. Target and test are both called `name`.
# Mark a case with the tag [may_skip].
function(tinylimb_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FULL "" "SOURCES;LIBS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE tinylimb_test_main ${arg_LIBS})
  tinylimb_find_cases("TEST_CASE\\(\"([^\"]*)\",[ \n]*\" may_skip" "TEST_CASE[A-Z_]*\\(" ${arg_SOURCES})
  set(tests "")
  if(has_others)
    add_test(NAME ${name} COMMAND ${name} ~[may_skip])
    list(APPEND tests ${name})
  endif()
  foreach(case IN LISTS cases)
    string(MAKE_C_IDENTIFIER "${case}" suffix)
    string(REPLACE "," "\\," case "${case}")
    add_test(NAME ${name}/${suffix} COMMAND ${name} --warn ${TINYLIMB_CATCH_UNMATCHED} "${case}")
    set_tests_properties(${name}/${suffix} PROPERTIES SKIP_RETURN_CODE 77)
    list(APPEND tests ${name}/${suffix})
  endforeach()
  set_tests_properties(${tests} PROPERTIES LABELS host)
  if(arg_FULL)
    tinylimb_mark_full("${tests}" ${name})
  endif()
endfunction()

# tinylimb_add_python_test(name SOURCES file... [ENV NAME=value...] [FULL])
# Runs pytest, with pheutil on the path. The environment names the command (TINYLIMB), the simulator
# (TINYLIMB_SIM), the checkout (TINYLIMB_SOURCE) and the build folder (TINYLIMB_BUILD).
# Mark a case with @pytest.mark.may_skip, directly above its `def`.
set(TINYLIMB_VENV ${PROJECT_SOURCE_DIR}/build/venv CACHE PATH "Python environment for the tests")
add_test(NAME python_environment COMMAND ${PROJECT_SOURCE_DIR}/scripts/lib/make-venv ${TINYLIMB_VENV})
set_tests_properties(python_environment PROPERTIES FIXTURES_SETUP python)

function(tinylimb_add_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg FULL "" "SOURCES;ENV")
  set(pytest ${TINYLIMB_VENV}/bin/python -m pytest -q -rsf --tb=short -p no:cacheprovider -p skips ${arg_SOURCES})
  tinylimb_find_cases("mark.may_skip\ndef test_([a-z0-9_]*)" "def test_" ${arg_SOURCES})
  set(tests "")
  if(has_others)
    list(TRANSFORM cases PREPEND " and not test_" OUTPUT_VARIABLE unlike)
    string(JOIN "" unlike ${unlike})
    add_test(NAME ${name} COMMAND ${pytest} -k "not may_skip or (may_skip${unlike})")
    list(APPEND tests ${name})
  endif()
  foreach(case IN LISTS cases)
    add_test(NAME ${name}/${case} COMMAND ${pytest} -m may_skip -k test_${case})
    set_tests_properties(${name}/${case} PROPERTIES SKIP_RETURN_CODE 77)
    list(APPEND tests ${name}/${case})
  endforeach()
  set(environment
      TINYLIMB=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tinylimb TINYLIMB_SIM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tinylimb-sim
      TINYLIMB_SOURCE=${PROJECT_SOURCE_DIR} TINYLIMB_BUILD=${PROJECT_BINARY_DIR}
      PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/sim:${PROJECT_SOURCE_DIR}/tests/support PYTHONDONTWRITEBYTECODE=1 ${arg_ENV})
  set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED python ENVIRONMENT "${environment}"
                       WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                       ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${TINYLIMB_VENV}/bin)
  if(arg_FULL)
    tinylimb_mark_full("${tests}")
  endif()
endfunction()

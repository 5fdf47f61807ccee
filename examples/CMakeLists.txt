# tinylimb_add_example_key(name KEYGEN argument... [LAYOUT file] [HEADER option...] [TARGET target])
# Makes name.key in the current build folder, and from it name.hpp. The target, `name_header` by default, builds both.
function(tinylimb_add_example_key name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LAYOUT;TARGET" "KEYGEN;HEADER")
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  if(NOT arg_TARGET)
    set(arg_TARGET ${name}_header)
  endif()
  if(arg_LAYOUT)
    cmake_path(ABSOLUTE_PATH arg_LAYOUT)
    list(APPEND arg_HEADER --layout ${arg_LAYOUT})
  endif()
  add_custom_command(OUTPUT ${stem}.key ${stem}.hpp DEPENDS tinylimb_command ${arg_LAYOUT} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E rm -f ${stem}.key ${stem}.hpp
                     COMMAND tinylimb_command keygen ${arg_KEYGEN} -o ${stem}.key
                     COMMAND tinylimb_command header ${stem}.key --name ${name} ${arg_HEADER} -o ${stem}.hpp)
  add_custom_target(${arg_TARGET} DEPENDS ${stem}.hpp)
endfunction()

file(GLOB examples CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(example IN LISTS examples)
  cmake_path(GET example PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# Frozen with release 1.1: signed integers, number theory, streams and GMP.
foreach(program arithmetic arithmetic_on_hosts)
  add_executable(frozen_${program} ${program}.cpp)
  target_link_libraries(frozen_${program} PRIVATE tinylimb::tinylimb ${GMP_LIBRARY})
  target_compile_options(frozen_${program} PRIVATE -O0)
  add_test(NAME frozen_${program} COMMAND frozen_${program})
endforeach()
set_target_properties(frozen_arithmetic PROPERTIES CXX_STANDARD 11)
set_target_properties(frozen_arithmetic_on_hosts PROPERTIES CXX_STANDARD 20)

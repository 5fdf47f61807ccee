# bundle.hpp and the bundles of release 1.1. Their keys are public test data.
add_executable(frozen_bundles bundles.cpp)
target_link_libraries(frozen_bundles PRIVATE tinylimb::tinylimb)
target_compile_options(frozen_bundles PRIVATE -O0)
add_test(NAME frozen_bundles COMMAND frozen_bundles WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/stored)

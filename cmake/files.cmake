# Defines tinylimb::files, for programs that include <tinylimb/host/files.hpp>. It serves this project's
# build and, once installed, the component `files` of find_package.
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

if(NOT TARGET tinylimb_files)
  add_library(tinylimb_files INTERFACE)
  add_library(tinylimb::files ALIAS tinylimb_files)
  target_compile_features(tinylimb_files INTERFACE cxx_std_17)
  target_link_libraries(tinylimb_files INTERFACE tinylimb::tinylimb Threads::Threads Iconv::Iconv
                                                 nlohmann_json::nlohmann_json)
endif()

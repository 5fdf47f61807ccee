add_subdirectory(chips)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/host/CMakeLists.txt)
  add_subdirectory(host)
endif()

cmake_minimum_required(VERSION 3.21)
project(tinylimb VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "Big numbers and public-key cryptography for AVR, MSP430 and x86-64")

add_library(tinylimb INTERFACE)
add_library(tinylimb::tinylimb ALIAS tinylimb)
target_include_directories(tinylimb INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(tinylimb INTERFACE cxx_std_11)

option(TINYLIMB_INSTALL "Install tinylimb with this project" ${PROJECT_IS_TOP_LEVEL})
if(TINYLIMB_INSTALL)
  include(cmake/install.cmake)
endif()

option(TINYLIMB_FILES "Define tinylimb::files, and so need its dependencies" OFF)
if(TINYLIMB_FILES)
  include(cmake/files.cmake)
endif()

# A project that embeds tinylimb, or builds it for a chip, gets the headers and nothing else.
option(TINYLIMB_HEADERS_ONLY "Build nothing, and so need no dependency" OFF)
if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_CROSSCOMPILING OR TINYLIMB_HEADERS_ONLY)
  return()
endif()

option(BUILD_TESTING "Build the tests, simulators, examples and benchmarks" ON)
include(cmake/host.cmake)
include(cmake/files.cmake)

set(folders tools/cli)
if(BUILD_TESTING)
  enable_testing()
  include(cmake/testing.cmake)
  include(cmake/firmware.cmake)
  list(APPEND folders tools/sim examples tests bench)
endif()
foreach(folder IN LISTS folders)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

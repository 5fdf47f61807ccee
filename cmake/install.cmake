# Installs the headers, the toolchain files, and the packages for CMake and pkg-config. None of them depends on
# the CPU or on the prefix, so one installation serves the host and the chips, and can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tinylimb)
set(staged ${PROJECT_BINARY_DIR}/package)

# The ports' headers move in beside the others, so the two headers that cross between them are rewritten.
function(install_rewritten header folder old new)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${header})
  file(READ ${PROJECT_SOURCE_DIR}/${header} text)
  string(REPLACE "\"${old}" "\"${new}" text "${text}")
  file(WRITE ${staged}/${header} "${text}")
  install(FILES ${staged}/${header} DESTINATION ${headers}/${folder})
endfunction()

install(DIRECTORY include/tinylimb/ DESTINATION ${headers} REGEX "/core/port\\.hpp$" EXCLUDE)
install(DIRECTORY ports DESTINATION ${headers} FILES_MATCHING REGEX "\\.(hpp|inc)$"
        PATTERN runtime EXCLUDE PATTERN contract.hpp EXCLUDE)
install_rewritten(include/tinylimb/detail/core/port.hpp detail/core ../../../../ports/ ../../ports/)
install_rewritten(ports/contract.hpp ports ../include/tinylimb/ ../)
install(DIRECTORY ports DESTINATION ${CMAKE_INSTALL_DATADIR}/tinylimb
        FILES_MATCHING REGEX "\\.cmake$|/runtime/[^/]+$")
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tinylimb)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tinylimb)

set(cmake_package ${CMAKE_INSTALL_DATADIR}/cmake/tinylimb)
set_target_properties(tinylimb PROPERTIES IMPORTED_NO_SYSTEM ON)  # see ports/avr/toolchain.cmake
install(TARGETS tinylimb EXPORT tinylimb INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tinylimb NAMESPACE tinylimb:: FILE targets.cmake DESTINATION ${cmake_package})
write_basic_package_version_file(${staged}/tinylimbConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES cmake/tinylimbConfig.cmake cmake/files.cmake ${staged}/tinylimbConfigVersion.cmake
        DESTINATION ${cmake_package})

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(package tinylimb tinylimb-files)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${package}.pc.in ${staged}/${package}.pc @ONLY)
  install(FILES ${staged}/${package}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VENDOR "the tinylimb maintainers")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build/|[.]git/)" "/[._]+[a-z]+_?cache_*/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()

# A relocatable install for find_package(scanlight), and CPack's archive and .deb of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/scanlight)

# Each library has its own file, so that a program that wants only the core needs only its dependencies.
foreach(part IN ITEMS core io window)
  if(TARGET scanlight_${part})
    set_target_properties(scanlight_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS scanlight_${part} EXPORT scanlight-${part} COMPONENT libraries INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT scanlight-${part} NAMESPACE scanlight:: DESTINATION ${config_dir} COMPONENT libraries)
  endif()
endforeach()
install(DIRECTORY engine/include/scanlight TYPE INCLUDE COMPONENT libraries)
install(DIRECTORY tools/packaging DESTINATION ${config_dir} COMPONENT libraries)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET scanlight_command)
  install(TARGETS scanlight_command)
  install(DIRECTORY assets/models DESTINATION share/scanlight)
endif()

write_basic_package_version_file(scanlight-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/scanlight-config.cmake tools/cmake/find-deflate.cmake
              ${PROJECT_BINARY_DIR}/scanlight-config-version.cmake DESTINATION ${config_dir} COMPONENT libraries)

set(CPACK_GENERATOR TGZ)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Scanlight authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libglm-dev, libhwy-dev, libmeshoptimizer-dev, libassimp-dev, libdeflate-dev, libsdl2-dev")
include(CPack)

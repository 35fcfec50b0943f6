include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/aurasim)
set(share_dir ${CMAKE_INSTALL_DATADIR}/aurasim)

install(TARGETS aurasim_sim EXPORT aurasim)
install(EXPORT aurasim NAMESPACE aurasim:: FILE aurasim-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(aurasim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/aurasim-config.cmake cmake/dependency.cmake ${PROJECT_BINARY_DIR}/aurasim-config-version.cmake
    DESTINATION ${package_dir})

# docs/architecture.md says which of these headers are meant for embedders.
install(DIRECTORY sim DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/aurasim FILES_MATCHING PATTERN *.hpp)

install(DIRECTORY configs/ DESTINATION ${share_dir})
install(DIRECTORY proto/aurasim DESTINATION ${share_dir}/proto)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(NOT AURASIM_SERVER)
    return()
endif()
install(TARGETS aurasim aurasim_shared)
install(FILES clients/c/aurasim.h TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/clients/c/aurasim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The aurasim maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libbz2-dev, libfmt-dev, libhwy-dev, liblua5.3-dev, libstorm-dev, zlib1g-dev")
include(CPack)

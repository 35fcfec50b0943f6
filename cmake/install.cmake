include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/aurasim)
set(share_dir ${CMAKE_INSTALL_DATADIR}/aurasim)

install(TARGETS aurasim_sim aurasim_load aurasim_world aurasim_rules aurasim_formats aurasim_base EXPORT aurasim)
install(EXPORT aurasim NAMESPACE aurasim:: FILE aurasim-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(aurasim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/aurasim-config.cmake ${PROJECT_BINARY_DIR}/aurasim-config-version.cmake DESTINATION ${package_dir})

# The public surface: game.hpp, world.hpp and what they include.
set(public_headers
    base/amount base/error base/geometry base/limits base/rawcode base/tick base/wide
    rules/definitions rules/families rules/ruleset rules/target_mask rules/traits
    world/answers world/commands world/events world/loadout world/picture world/saved_state world/world
    load/game)
foreach(header IN LISTS public_headers)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES sim/${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/aurasim/sim/${folder})
endforeach()

install(DIRECTORY configs/ DESTINATION ${share_dir})
install(DIRECTORY proto/aurasim DESTINATION ${share_dir}/proto)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(NOT AURASIM_SERVER)
    return()
endif()
install(TARGETS aurasim)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The aurasim maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libhwy-dev, libstorm-dev")
include(CPack)

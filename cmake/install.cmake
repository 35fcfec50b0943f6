include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/aurasim)
set(share_dir ${CMAKE_INSTALL_DATADIR}/aurasim)

install(TARGETS aurasim_sim aurasim_load aurasim_world aurasim_model aurasim_rules aurasim_formats aurasim_base
    EXPORT aurasim)
install(EXPORT aurasim NAMESPACE aurasim:: FILE aurasim-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(aurasim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/aurasim-config.cmake cmake/dependency.cmake ${PROJECT_BINARY_DIR}/aurasim-config-version.cmake
    DESTINATION ${package_dir})

# The public surface. Whatever these headers offer must keep working in every later release, under the same
# path and name. So add a header here, or a name to one, only when embedders need it.
set(public_headers
    sim/base/amount.hpp
    sim/base/error.hpp
    sim/base/geometry.hpp
    sim/base/limits.hpp
    sim/base/rawcode.hpp
    sim/base/tick.hpp
    sim/base/wide.hpp
    sim/rules/definitions.hpp
    sim/rules/families.hpp
    sim/rules/ruleset.hpp
    sim/rules/target_mask.hpp
    sim/rules/traits.hpp
    sim/world/answers.hpp
    sim/world/commands.hpp
    sim/world/events.hpp
    sim/world/loadout.hpp
    sim/world/picture.hpp
    sim/world/saved_state.hpp
    sim/world/world.hpp
    sim/load/game.hpp)
# It defines types that the headers above offer. Programs do not include it themselves.
set(supporting_headers sim/model/values.hpp)
foreach(header IN LISTS public_headers supporting_headers)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/aurasim/${folder})
endforeach()

install(DIRECTORY configs/ DESTINATION ${share_dir})
install(DIRECTORY proto/aurasim DESTINATION ${share_dir}/proto)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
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
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libbz2-dev, libfmt-dev, libhwy-dev, libstorm-dev, zlib1g-dev")
include(CPack)

# It is compiled as part of the server's core. Tests link that, since two copies of the protobuf classes cannot
# share a process.
target_sources(aurasim_core PRIVATE aurasim.cpp arrays.cpp rollback.cpp scene.cpp worlds.cpp)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(aurasim_shared SHARED $<TARGET_OBJECTS:aurasim_tick>)
target_link_libraries(aurasim_shared PRIVATE aurasim_core)
target_link_options(aurasim_shared PRIVATE LINKER:--version-script=${exports})
set_target_properties(aurasim_shared PROPERTIES OUTPUT_NAME aurasim SOVERSION 1 LINK_DEPENDS ${exports} LINKER_LANGUAGE CXX)
# Whoever builds the program can then install it.
add_dependencies(aurasim aurasim_shared)

# The file finds its prefix from its own place, so an install can be moved.
file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(aurasim.pc.in aurasim.pc @ONLY)

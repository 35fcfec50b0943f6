find_package(fmt REQUIRED)

# Tests link this one, since two copies of the protobuf classes cannot share a process.
add_library(aurasim_c STATIC aurasim.cpp arrays.cpp rollback.cpp scene.cpp worlds.cpp)
aurasim_own_code(aurasim_c)
target_link_libraries(aurasim_c PUBLIC aurasim_host aurasim_trials PRIVATE fmt::fmt)
set_target_properties(aurasim_c PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(aurasim_shared SHARED $<TARGET_OBJECTS:aurasim_c>)
target_link_libraries(aurasim_shared PRIVATE aurasim_host aurasim_trials fmt::fmt)
target_link_options(aurasim_shared PRIVATE LINKER:--version-script=${exports})
set_target_properties(aurasim_shared PROPERTIES OUTPUT_NAME aurasim SOVERSION 1 LINK_DEPENDS ${exports} LINKER_LANGUAGE CXX)
# Whoever builds the program can then install it.
add_dependencies(aurasim aurasim_shared)

# The file finds its prefix from its own place, so an install can be moved.
file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(aurasim.pc.in aurasim.pc @ONLY)

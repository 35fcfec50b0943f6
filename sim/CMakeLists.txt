find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_library(HIGHWAY_LIBRARY hwy REQUIRED)
find_library(STORM_LIBRARY storm REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

aurasim_layer(base PRIVATE fmt::fmt Threads::Threads)
target_include_directories(aurasim_base SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
aurasim_layer(formats USES base PRIVATE fmt::fmt storm ZLIB::ZLIB)
aurasim_layer(rules USES formats PRIVATE fmt::fmt)
aurasim_layer(model USES rules PRIVATE fmt::fmt)
aurasim_layer(world USES model PRIVATE fmt::fmt hwy)
# Highway includes this file again for each instruction set.
set_source_files_properties(world/grid/simd_scans.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
aurasim_layer(load USES world PRIVATE fmt::fmt)
aurasim_layer(analysis USES load PRIVATE fmt::fmt)

# What an embedding engine links.
add_library(aurasim_sim INTERFACE)
target_link_libraries(aurasim_sim INTERFACE aurasim_load)
set_target_properties(aurasim_sim PROPERTIES EXPORT_NAME sim)
add_library(aurasim::sim ALIAS aurasim_sim)

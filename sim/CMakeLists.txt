find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(BZip2 REQUIRED)
find_package(ZLIB REQUIRED)
aurasim_dependency(highway HEADER hwy/highway.h LIBRARY hwy)
aurasim_dependency(storm HEADER StormLib.h LIBRARY storm)
aurasim_dependency(xxhash HEADER xxhash.h)
aurasim_dependency(utfcpp HEADER utf8.h PATH_SUFFIXES utf8cpp)

aurasim_layer(base PRIVATE fmt::fmt Threads::Threads)
# These two are only headers, which no installed header includes.
target_link_libraries(aurasim_base PUBLIC $<BUILD_INTERFACE:aurasim::xxhash> PRIVATE $<BUILD_INTERFACE:aurasim::utfcpp>)
aurasim_layer(formats USES base PRIVATE fmt::fmt aurasim::storm BZip2::BZip2 ZLIB::ZLIB)
aurasim_layer(rules USES base PRIVATE fmt::fmt)
aurasim_layer(data USES formats rules PRIVATE fmt::fmt)
aurasim_layer(model USES rules PRIVATE fmt::fmt)
aurasim_layer(words USES model PRIVATE fmt::fmt)
aurasim_layer(world USES words PRIVATE fmt::fmt aurasim::highway)
# Highway includes this file again for each instruction set.
set_source_files_properties(world/grid/simd_scans.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
aurasim_layer(load USES data world PRIVATE fmt::fmt)
aurasim_layer(analysis USES load PRIVATE fmt::fmt)

# What an embedding engine links.
add_library(aurasim_sim INTERFACE)
target_link_libraries(aurasim_sim INTERFACE aurasim_load)
set_target_properties(aurasim_sim PROPERTIES EXPORT_NAME sim)
add_library(aurasim::sim ALIAS aurasim_sim)

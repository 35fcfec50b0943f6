find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(BZip2 REQUIRED)
find_package(ZLIB REQUIRED)
aurasim_dependency(highway HEADER hwy/highway.h LIBRARY hwy)
aurasim_dependency(storm HEADER StormLib.h LIBRARY storm)
aurasim_dependency(xxhash HEADER xxhash.h)
aurasim_dependency(lua HEADER lua.hpp LIBRARY lua5.3 PATH_SUFFIXES lua5.3)
aurasim_dependency(utfcpp HEADER utf8.h PATH_SUFFIXES utf8cpp)

# What a tick runs is optimised fully. What loads data or puts things into words is hardly optimised, since that
# would make the first build longer by more than it ever saves.
file(GLOB seldom_run CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    base/encoding.cpp model/outlook.cpp world/commands/*_checks.cpp world/extras_words.cpp
    world/queries/explain*.cpp world/queries/reach.cpp world/saving/fight_checks.cpp)
# Every start reads megabytes of tables through these.
set(table_readers formats/slk.cpp formats/table.cpp)
aurasim_objects(tick FOLDERS base model world WITH ${table_readers} WITHOUT ${seldom_run}
    USES fmt::fmt aurasim::highway aurasim::xxhash)
# Nothing reads errno after a square root, and setting it would cost the walkers' forecasts their registers.
target_compile_options(aurasim_tick PRIVATE -fno-math-errno)
aurasim_objects(loader FOLDERS formats rules data words script load analysis WITH ${seldom_run} WITHOUT ${table_readers}
    OPTIMISE -Og
    USES fmt::fmt aurasim::lua aurasim::storm aurasim::utfcpp aurasim::xxhash BZip2::BZip2 ZLIB::ZLIB)

# What an embedding engine links. Of an inline function that both parts hold, the linker keeps the first copy.
add_library(aurasim_sim STATIC $<TARGET_OBJECTS:aurasim_tick> $<TARGET_OBJECTS:aurasim_loader>)
aurasim_own_code(aurasim_sim)
# xxHash is only a header, which no header for embedders includes.
target_link_libraries(aurasim_sim PUBLIC $<BUILD_INTERFACE:aurasim::xxhash>
    PRIVATE fmt::fmt Threads::Threads aurasim::highway aurasim::lua aurasim::storm BZip2::BZip2 ZLIB::ZLIB)
set_target_properties(aurasim_sim PROPERTIES EXPORT_NAME sim LINKER_LANGUAGE CXX)
add_library(aurasim::sim ALIAS aurasim_sim)

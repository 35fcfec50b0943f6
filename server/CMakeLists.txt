find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(OpenSSL REQUIRED)
aurasim_dependency(zstd HEADER zstd.h LIBRARY zstd)
aurasim_dependency(boost HEADER boost/beast.hpp)
aurasim_dependency(cli11 HEADER CLI/CLI.hpp)
aurasim_dependency(rapidjson HEADER rapidjson/writer.h)
aurasim_dependency(tomlplusplus HEADER toml++/toml.h)

# The core is all that the program and the C library share. Events and commands pass through it. With these
# flags it runs within a tenth of its speed at -O2, and compiles a quarter sooner.
aurasim_objects(core FOLDERS runtime wire record stream match session lobby host trials
    OPTIMISE -O1 -finline-small-functions -fstrict-aliasing
    USES aurasim_sim aurasim_proto fmt::fmt spdlog::spdlog aurasim::rapidjson aurasim::zstd OpenSSL::Crypto)
target_compile_definitions(aurasim_core PUBLIC AURASIM_VERSION="${PROJECT_VERSION}")
# The rest of the program mostly waits for the system or for its user.
aurasim_objects(shell FOLDERS net config output cli OPTIMISE -Og
    USES aurasim_core aurasim::boost aurasim::cli11 aurasim::tomlplusplus OpenSSL::SSL Threads::Threads)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
aurasim_embed(aurasim_core demo_files ${PROJECT_SOURCE_DIR}/configs/demo Units/* *.jsonl)
aurasim_embed(aurasim_shell viewer_files ${CMAKE_CURRENT_SOURCE_DIR}/web *.html *.css *.svg src/*.js src/*/*.js)

# All of the program but main(), for the tests.
add_library(aurasim_server STATIC $<TARGET_OBJECTS:aurasim_core> $<TARGET_OBJECTS:aurasim_shell>)
target_link_libraries(aurasim_server INTERFACE aurasim_shell)
set_target_properties(aurasim_server PROPERTIES LINKER_LANGUAGE CXX)

# The best optimised objects come first, since the linker keeps the first copy of an inline function.
add_executable(aurasim main.cpp $<TARGET_OBJECTS:aurasim_tick> $<TARGET_OBJECTS:aurasim_core>)
aurasim_own_code(aurasim)
target_link_libraries(aurasim PRIVATE aurasim_shell)

if(AURASIM_SANITIZE)
    # It is slow to optimise with sanitizers, and the tests spend little time in it.
    target_compile_options(aurasim_shell PRIVATE -O0)
endif()

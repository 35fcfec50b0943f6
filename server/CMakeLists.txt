find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(OpenSSL REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)
find_path(CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

# The layers, lowest first. An include may only point to an earlier one.
aurasim_layer(runtime USES base PRIVATE spdlog::spdlog)
aurasim_layer(wire USES runtime world proto PRIVATE fmt::fmt)
aurasim_layer(record USES wire PRIVATE fmt::fmt ${ZSTD_LIBRARY})
target_compile_definitions(aurasim_record PUBLIC AURASIM_VERSION="${PROJECT_VERSION}")
aurasim_layer(stream USES record PRIVATE fmt::fmt)
aurasim_layer(match USES stream PRIVATE fmt::fmt)
aurasim_layer(session USES match PRIVATE fmt::fmt OpenSSL::Crypto)
aurasim_layer(lobby USES session PRIVATE fmt::fmt)
aurasim_layer(host USES lobby load PRIVATE fmt::fmt)
aurasim_layer(net USES lobby PRIVATE fmt::fmt OpenSSL::SSL Threads::Threads)
aurasim_layer(config USES formats PRIVATE fmt::fmt)
aurasim_layer(output USES record PRIVATE fmt::fmt)
aurasim_layer(cli USES net config output analysis PRIVATE fmt::fmt)
# It compiles toml++ with settings of its own, which must not reach other files.
set_source_files_properties(config/config_syntax.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
aurasim_embed(aurasim_runtime demo_files ${PROJECT_SOURCE_DIR}/configs/demo Units/* *.jsonl)
aurasim_embed(aurasim_cli viewer_files ${CMAKE_CURRENT_SOURCE_DIR}/web *.html *.css *.svg src/*.js)

add_executable(aurasim main.cpp)
aurasim_own_code(aurasim)
target_link_libraries(aurasim PRIVATE aurasim_cli)

if(AURASIM_SANITIZE)
    # These layers are slow to optimise with sanitizers, and the tests spend little time in them.
    foreach(layer analysis stream match session lobby host net config output cli)
        target_compile_options(aurasim_${layer} PRIVATE -O0)
    endforeach()
    # Its code is generated, and is as much protobuf's as the library that it calls.
    target_compile_options(aurasim_proto PRIVATE -fno-sanitize=all)
endif()

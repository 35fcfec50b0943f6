#!/usr/bin/env bash
# Gives each dependency a prefix of its own, configures the project with those, and checks that the compiler and
# the linker are pointed at them. usage: prefix_test.sh CMAKE COMPILER CONFIGURED_BUILD_FOLDER
set -euo pipefail
cmake=$1 compiler=$2 cache=$3/CMakeCache.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# NAME HEADER A_SOURCE_THAT_INCLUDES_IT [LIBRARY]
dependencies='HIGHWAY hwy/highway.h sim/world/grid/simd_scans.cpp libhwy.so
STORM StormLib.h sim/formats/mpq/member.cpp libstorm.so
ZSTD zstd.h server/record/container/container.cpp libzstd.so
XXHASH xxhash.h sim/world/world.cpp
UTFCPP utf8.h sim/base/encoding.cpp
BOOST boost/beast.hpp server/net/http/http.cpp
CLI11 CLI/CLI.hpp server/cli/command_line.cpp
RAPIDJSON rapidjson/writer.h server/wire/json/json_printer.cpp
TOMLPLUSPLUS toml++/toml.h server/config/config_file.cpp'

# Nothing is compiled, so empty files will do. The other dependencies are found where they were for this build.
prefixes=
while read -r name header _ library; do
    install -D /dev/null "$scratch/$name/include/$header"
    [[ -z $library ]] || install -D /dev/null "$scratch/$name/lib/$library"
    prefixes+="$scratch/$name;"
done <<<"$dependencies"
"$cmake" -S "$(dirname "$0")/.." -B "$scratch/build" -G Ninja -DCMAKE_CXX_COMPILER="$compiler" \
    -DCMAKE_PREFIX_PATH="$prefixes$(sed -n 's/^CMAKE_PREFIX_PATH:[A-Z]*=//p' "$cache")" >/dev/null

ninja -C "$scratch/build" -t commands aurasim >"$scratch/commands"
status=0
# expect COMMAND_PART PATH
expect() {
    [[ $(grep -F -- "$1" "$scratch/commands") == *"$2"* ]] || { echo "the command with '$1' lacks $2"; status=1; }
}
while read -r name _ source library; do
    expect "/$source" "$scratch/$name/include"
    [[ -z $library ]] || expect "-o aurasim " "$scratch/$name/lib"
done <<<"$dependencies"
exit $status

#!/usr/bin/env bash
# scripts/check-layers must pass a sound tree, and name each kind of fault that is planted in one.
set -euo pipefail
check=$(dirname "$0")/../scripts/check-layers
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree"/{sim/model,sim/load,server/match}
echo '#include "sim/rules/ruleset.hpp"' >"$tree/sim/model/sound.hpp"
echo 'void Match::play() {' >"$tree/server/match/match.cpp"
"$check" "$tree"

# plant FILE LINE MESSAGE
plant() {
    echo "$2" >"$tree/$1"
    if said=$("$check" "$tree"); then exit 1; fi
    grep -F "$3" <<<"$said"
    rm "$tree/$1"
}
plant sim/model/up.hpp '#include "sim/world/events.hpp"' 'sim/model/up.hpp:1: sim/world/events.hpp lies above'
plant server/match/up.cpp '#include "server/session/session.hpp"' 'lies above server/match'
plant sim/load/nosy.cpp '#include "sim/world/state/world_state.hpp"' 'is private to sim/world'
plant server/match/more.cpp 'bool Match::close() {' 'Match spans'

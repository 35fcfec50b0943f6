# shellcheck shell=bash
# What the scripts share. All that it prints goes to standard error, which leaves the program's output clean.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "== $*" >&2; }

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        say "this is not Debian or Ubuntu; the equivalents of these must be installed: $*"
        return
    fi
    local missing=() package
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { say "please install, as root: apt-get install ${missing[*]}"; exit 2; }
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    # Two scripts may run at once, and apt fails rather than wait.
    flock "$root/scripts" "${as_root[@]}" apt-get update -qq </dev/null >&2
    flock "$root/scripts" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_build_packages() {
    need_packages g++ cmake ninja-build libboost-dev libbz2-dev libcli11-dev libfmt-dev libhwy-dev \
        libprotobuf-dev libspdlog-dev libssl-dev libstorm-dev libtomlplusplus-dev libutfcpp-dev libxxhash-dev \
        liblua5.3-dev libzstd-dev protobuf-compiler rapidjson-dev zlib1g-dev
}

need_test_packages() {
    need_build_packages
    need_packages openssl python3
    # Newer systems keep Catch2 in libcatch2-dev, and let this name lead to it.
    [[ -d /usr/include/catch2 ]] || need_packages catch2
}

# Makes an environment with what the Python package is tried and packed with, and sets $python_tools to its bin.
need_python_tools() {
    python_tools=$root/build-python/bin
    [[ ! -x $python_tools/auditwheel ]] || return 0
    command -v micromamba >/dev/null || { say "install micromamba, which provides Gymnasium, Dask and auditwheel"; exit 2; }
    micromamba create --quiet --yes --prefix "$root/build-python" --channel conda-forge python=3.11 auditwheel \
        distributed gymnasium numpy patchelf pip protobuf setuptools wheel >&2
}

need_clang() {
    need_packages clang
    local major
    major=$(clang++ -dumpversion | cut -d. -f1)
    # Where it is a package of its own.
    [[ -n $(find "$(clang++ -print-resource-dir)/" -name 'libclang_rt.fuzzer*' -print -quit) ]] || need_packages "libclang-rt-$major-dev"
}

# build PRESET TARGET [CMAKE_OPTION...]
build() {
    local preset=$1 target=$2 folder=$root/build
    shift 2
    [[ $preset == default ]] || folder+=-$preset
    if [[ ! -f $folder/build.ninja ]] || (($# > 0)); then
        (cd "$root" && cmake --preset "$preset" "$@" >/dev/null)
    fi
    # A translation unit takes up to 2.5 GB to compile.
    local jobs=$(($(awk '/MemTotal/ {print $2}' /proc/meminfo) / 2500000))
    ((jobs >= 1)) || jobs=1
    ((jobs <= $(nproc))) || jobs=$(nproc)
    ninja -C "$folder" -j "$jobs" "$target" </dev/null | sed -u '/^ninja: \(no work\|Entering\)/d; /Re-checking globbed/d' >&2
}

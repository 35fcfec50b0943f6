# Gives the target aurasim::sim. Linking it needs libfmt-dev, libhwy-dev, libstorm-dev and zlib1g-dev.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/aurasim-targets.cmake)

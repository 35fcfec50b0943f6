# Gives the target aurasim::sim. Linking it needs libbz2-dev, libfmt-dev, libhwy-dev, libstorm-dev and zlib1g-dev.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(BZip2)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/aurasim-targets.cmake)

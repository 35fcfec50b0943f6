# Gives the target aurasim::sim. Linking it needs libfmt-dev, libhwy-dev and libstorm-dev.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/aurasim-targets.cmake)

# Gives the target aurasim::sim.
# Linking it needs libbz2-dev, libfmt-dev, libhwy-dev, liblua5.3-dev, libstorm-dev and zlib1g-dev.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(BZip2)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/dependency.cmake)
aurasim_dependency(highway HEADER hwy/highway.h LIBRARY hwy)
aurasim_dependency(storm HEADER StormLib.h LIBRARY storm)
aurasim_dependency(lua HEADER lua.hpp LIBRARY lua5.3 PATH_SUFFIXES lua5.3)
include(${CMAKE_CURRENT_LIST_DIR}/aurasim-targets.cmake)

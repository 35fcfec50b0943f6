cmake_minimum_required(VERSION 3.21)
project(aurasim VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Deterministic aura and regeneration server for Warcraft III data")

option(AURASIM_SERVER "Build the program; off leaves the sim library alone" ${PROJECT_IS_TOP_LEVEL})
option(AURASIM_TESTS "Build the tests, benchmarks and the load tool" OFF)
option(AURASIM_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(AURASIM_WERROR "Treat warnings as errors" OFF)
set(AURASIM_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(cmake/settings.cmake)

add_subdirectory(sim)
if(AURASIM_SERVER)
    add_subdirectory(proto)
    add_subdirectory(server)
endif()
if(AURASIM_TESTS OR AURASIM_FUZZ)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()

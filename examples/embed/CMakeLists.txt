cmake_minimum_required(VERSION 3.21)
project(embed_aurasim LANGUAGES CXX)

# With -DAURASIM_GIT=<url> it builds the library from a clone; otherwise it uses an installed one.
if(AURASIM_GIT)
    include(FetchContent)
    FetchContent_Declare(aurasim GIT_REPOSITORY ${AURASIM_GIT} GIT_TAG HEAD)
    FetchContent_MakeAvailable(aurasim)
else()
    find_package(aurasim REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE aurasim::sim)

find_package(fmt REQUIRED)

function(aurasim_test_program name)
    cmake_parse_arguments(PROGRAM "" "" "SOURCES;USES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${PROGRAM_SOURCES})
    add_executable(${name} ${sources})
    aurasim_own_code(${name})
    target_link_libraries(${name} PRIVATE ${PROGRAM_USES} fmt::fmt)
endfunction()

aurasim_layer(support USES cli PRIVATE fmt::fmt storm)
target_compile_definitions(aurasim_support PRIVATE
    AURASIM_PROGRAM="$<TARGET_FILE:aurasim>" AURASIM_SOURCE="${PROJECT_SOURCE_DIR}")

aurasim_test_program(aurasim_bench SOURCES bench/*.cpp USES aurasim_support hwy)
set_source_files_properties(bench/memory_floor.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
aurasim_test_program(aurasim_pinned SOURCES pinned/main.cpp USES aurasim_support)

find_package(Catch2 REQUIRED)
if(Catch2_VERSION_MAJOR GREATER 2)
    set(catch Catch2::Catch2WithMain)
else()
    set(catch Catch2::Catch2)
endif()
aurasim_test_program(aurasim_tests SOURCES main.cpp sim/*.cpp server/*.cpp e2e/*.cpp USES aurasim_support ${catch})
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The code under test is optimised in its own targets; here it would only cost build time.
target_compile_options(aurasim_tests PRIVATE -O0)
add_dependencies(aurasim_tests aurasim)
include(Catch)
catch_discover_tests(aurasim_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

if(NOT AURASIM_SANITIZE)
    aurasim_test_program(aurasim_allocation SOURCES allocation/main.cpp USES aurasim_support)
    add_test(NAME "a steady tick allocates nothing" COMMAND aurasim_allocation)
endif()

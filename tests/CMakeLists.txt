find_package(fmt REQUIRED)
find_package(Catch2 REQUIRED)

function(aurasim_test_program name)
    cmake_parse_arguments(PROGRAM "" "" "SOURCES;USES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${PROGRAM_SOURCES})
    # The tick's objects come first, as in the program, so that its copies of inline functions are the ones timed.
    add_executable(${name} $<TARGET_OBJECTS:aurasim_tick> ${sources})
    aurasim_own_code(${name})
    target_link_libraries(${name} PRIVATE aurasim_support ${PROGRAM_USES} fmt::fmt)
    add_dependencies(${name} aurasim)
endfunction()

set(catch $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)
set(test_paths AURASIM_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/aurasim" AURASIM_SOURCE="${PROJECT_SOURCE_DIR}")
include(Catch)
if(AURASIM_SANITIZE STREQUAL "thread")
    include(threads/program.cmake)
    return()
endif()

file(GLOB_RECURSE support CONFIGURE_DEPENDS support/*.cpp)
add_library(aurasim_support STATIC ${support})
aurasim_own_code(aurasim_support)
target_link_libraries(aurasim_support PUBLIC aurasim_server PRIVATE fmt::fmt aurasim::storm)
target_compile_definitions(aurasim_support PRIVATE ${test_paths})

aurasim_test_program(aurasim_tests SOURCES main.cpp sim/*.cpp server/*.cpp e2e/*.cpp threads/*.cpp
    USES aurasim::storm ${catch})
# The code under test is optimised in its own targets; here it would only cost build time.
target_compile_options(aurasim_tests PRIVATE -O0)
set_source_files_properties(main.cpp bench/memory_floor.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
catch_discover_tests(aurasim_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 600)

# Compiled in every build, so that it is linted and cannot rot.
add_library(aurasim_fuzz_entry OBJECT fuzz/main.cpp)
aurasim_own_code(aurasim_fuzz_entry)
target_link_libraries(aurasim_fuzz_entry PUBLIC aurasim_support)
if(AURASIM_FUZZ)
    # The parts that read input guide the fuzzer. In the world's loops, its probes would slow every test.
    target_compile_options(aurasim_loader PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_options(aurasim_core PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(aurasim_fuzz)
    target_link_libraries(aurasim_fuzz PRIVATE aurasim_fuzz_entry)
    target_link_options(aurasim_fuzz PRIVATE -fsanitize=fuzzer)
endif()
if(AURASIM_SANITIZE)
    return()
endif()

aurasim_test_program(aurasim_bench SOURCES bench/*.cpp USES aurasim::highway)
aurasim_test_program(aurasim_loadtest SOURCES load/*.cpp)
aurasim_test_program(aurasim_allocation SOURCES allocation/main.cpp)
aurasim_test_program(aurasim_pinned SOURCES pinned/main.cpp)
# Only compiled here, so that it is linted. scripts/bench-versus links it.
add_library(aurasim_versus OBJECT bench/versus/main.cpp bench/versus/side.cpp)
aurasim_own_code(aurasim_versus)
aurasim_test_program(aurasim_embed_example SOURCES ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)

add_test(NAME "the check of layers finds each kind of fault" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh)
add_test(NAME "dependencies outside the system's prefix are compiled and linked with"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prefix_test.sh ${CMAKE_COMMAND} ${CMAKE_CXX_COMPILER} ${PROJECT_BINARY_DIR})
add_test(NAME "a steady tick allocates nothing" COMMAND aurasim_allocation)
add_test(NAME "readers get every frame beside stalled, silent and garbling clients" COMMAND aurasim_loadtest soak 2 30)
add_test(NAME "the pinned hashes hold on every SIMD target and thread count"
    COMMAND sh -c "\"$0\" | diff - \"$1\"" $<TARGET_FILE:aurasim_pinned> ${CMAKE_CURRENT_SOURCE_DIR}/pinned/expected.txt)

set(stored_files python3 ${CMAKE_CURRENT_SOURCE_DIR}/stored_files.py $<TARGET_FILE:aurasim>)
add_test(NAME "the stored files with every spell play to the same events and hashes"
    COMMAND ${stored_files} spells ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/v1-spells)
add_test(NAME "the files of each release on real data play as that release played them"
    COMMAND ${stored_files} released ${PROJECT_SOURCE_DIR}/../shared/released)
set_tests_properties("the files of each release on real data play as that release played them" PROPERTIES
    SKIP_REGULAR_EXPRESSION "SKIPPED:")

set(conformance ${PROJECT_SOURCE_DIR}/../shared/conformance/run)
add_test(NAME "the conformance cases pass, whole and split by a save"
    COMMAND sh -c "if [ -e \"$0\" ]; then python3 \"$0\" \"$1\" --split; else echo 'SKIPPED: it needs ../shared'; fi"
            ${conformance} $<TARGET_FILE:aurasim>)
set_tests_properties("the conformance cases pass, whole and split by a save" PROPERTIES
    SKIP_REGULAR_EXPRESSION "SKIPPED:" COST 100)  # The longest test starts first.

function(aurasim_shared_test name runner)
    add_test(NAME ${name}
        COMMAND sh -c "if [ -e \"$0\" ]; then python3 \"$0\" \"$1\"; else echo 'SKIPPED: it needs ../shared'; fi"
            ${PROJECT_SOURCE_DIR}/../shared/${runner} $<TARGET_FILE:aurasim>)
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()
aurasim_shared_test("the facts that others have measured in the game hold" measured/run)
aurasim_shared_test("the figures of weapons and abilities hold" figures/run)

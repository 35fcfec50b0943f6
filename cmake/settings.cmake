include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    # The installed program finds the libraries that it was linked with, also outside the system's folders.
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(AURASIM_SANITIZE)
    add_compile_options(-fsanitize=${AURASIM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # That check opens a pipe, and so reports valid objects in the test that runs out of file descriptors.
    add_compile_options(-fno-sanitize=vptr)
    add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignorelist.txt>)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${AURASIM_SANITIZE})
endif()

# Warnings and the include root, for every target that is written here.
function(aurasim_own_code target)
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/aurasim>)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor
        -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= $<$<BOOL:${AURASIM_WERROR}>:-Werror>)
    # With optimisation, g++ 12 sees these in the standard library's own strings and vectors.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
endfunction()

# aurasim_objects(NAME FOLDERS FOLDER... [WITH FILE...] [WITHOUT FILE...] [OPTIMISE FLAG...] [USES LIBRARY...])
#
# The sources of some folders. The default preset compiles them as one unit, which reads the headers and
# instantiates the templates only once. A release build optimises them with the FLAGs, or else at -O3.
# A project that embeds this one keeps its own flags.
function(aurasim_objects name)
    cmake_parse_arguments(ARG "" "" "FOLDERS;OPTIMISE;WITH;WITHOUT;USES" ${ARGN})
    list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_FOLDERS})
    list(REMOVE_ITEM sources ${ARG_WITHOUT})
    add_library(aurasim_${name} OBJECT ${sources} ${ARG_WITH})
    aurasim_own_code(aurasim_${name})
    target_link_libraries(aurasim_${name} PUBLIC ${ARG_USES})
    set_target_properties(aurasim_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(aurasim_${name} PRIVATE -fno-semantic-interposition)
    if(CMAKE_UNITY_BUILD)
        # g++ then collects its garbage less often, which saves a few percent of the time to compile.
        target_compile_options(aurasim_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=900000>)
    endif()
    if(ARG_OPTIMISE AND PROJECT_IS_TOP_LEVEL AND NOT AURASIM_SANITIZE)
        target_compile_options(aurasim_${name} PRIVATE "$<$<CONFIG:Release>:${ARG_OPTIMISE}>")
    endif()
endfunction()

# Keeps the first build short. Most of its time goes into reading the same headers for each layer, and into
# optimising code that runs once.

# The layers that a tick's events and commands pass through.
foreach(layer proto wire record stream trials)
    target_compile_options(aurasim_${layer} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
# The layers that mostly wait for the system, or that load files once.
foreach(layer formats rules data words script load runtime match session lobby host net output)
    target_compile_options(aurasim_${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(layer analysis config cli)
    target_compile_options(aurasim_${layer} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()

# A build that goes file by file uses no precompiled header, so that a missing include shows there.
if(NOT CMAKE_UNITY_BUILD)
    return()
endif()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp CONTENT "")
add_library(aurasim_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
aurasim_own_code(aurasim_headers)
target_link_libraries(aurasim_headers PRIVATE aurasim_proto fmt::fmt)
set_target_properties(aurasim_headers PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(aurasim_headers PRIVATE -fno-semantic-interposition)
target_precompile_headers(aurasim_headers PRIVATE
    <algorithm> <charconv> <chrono> <deque> <filesystem> <functional> <map> <memory> <mutex> <optional> <set>
    <span> <thread> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h>
    <aurasim/v1/protocol.pb.h> <aurasim/v1/record.pb.h>)
foreach(layer wire record stream match session lobby host net output trials cli)
    target_precompile_headers(aurasim_${layer} REUSE_FROM aurasim_headers)
    target_compile_options(aurasim_${layer} PRIVATE -Wno-error=invalid-pch)
endforeach()

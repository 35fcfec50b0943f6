find_package(Protobuf REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} aurasim/v1/*.proto)
list(TRANSFORM schemas REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM schemas REPLACE "\\.proto$" ".pb.h" OUTPUT_VARIABLE headers)
add_custom_command(
    OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc --experimental_allow_proto3_optional --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${schemas}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${schemas}
    COMMENT "Generating the protobuf classes")

add_library(aurasim_proto STATIC ${sources})
target_include_directories(aurasim_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(aurasim_proto PUBLIC protobuf::libprotobuf)
set_target_properties(aurasim_proto PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_UNIQUE_ID schemas)
# Each generated file has the static arrays `schemas` and `file_default_instances`, which would clash in one unit. So
# CMake defines the first name anew for each file, and these macros make the second from it.
target_compile_options(aurasim_proto PRIVATE "-Dfile_default_instances=AURASIM_JOIN(schemas,_defaults)"
    "-DAURASIM_JOIN(a,b)=AURASIM_PASTE(a,b)" "-DAURASIM_PASTE(a,b)=a##b")
if(AURASIM_SANITIZE AND NOT AURASIM_SANITIZE STREQUAL "thread")
    # Its code is as much protobuf's as the library that it calls.
    target_compile_options(aurasim_proto PRIVATE -fno-sanitize=all)
else()
    target_compile_options(aurasim_proto PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O1>)
endif()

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
# The generated files reuse their local names.
set_target_properties(aurasim_proto PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)

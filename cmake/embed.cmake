# Builds files into a target, as a function that returns them by name; see server/runtime/embedded.hpp.
# At build time this file runs again as a script, and writes that function.
if(CMAKE_SCRIPT_MODE_FILE)
    string(REPLACE "," ";" names "${NAMES}")
    set(entries "")
    foreach(name IN LISTS names)
        file(READ ${FOLDER}/${name} digits HEX)
        string(LENGTH "${digits}" length)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
        string(APPEND entries "        {\"${name}\", std::string(\"${escaped}\", ${length} / 2)},\n")
    endforeach()
    file(WRITE ${OUTPUT} "#include \"server/runtime/embedded.hpp\"\n\n"
        "std::map<std::string, std::string> aurasim::${FUNCTION}() {\n    return {\n${entries}    };\n}\n")
    return()
endif()

function(aurasim_embed target function folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
    list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
    list(JOIN names "," joined)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DNAMES=${joined} -DFUNCTION=${function} -DOUTPUT=${output}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    # Without a target of its own, the file would wait for all libraries of `target`, and the build would go one by one.
    add_custom_target(aurasim_${function} DEPENDS ${output})
    add_dependencies(${target} aurasim_${function})
    target_sources(${target} PRIVATE ${output})
    target_compile_options(${target} PRIVATE -Wno-overlength-strings)
endfunction()

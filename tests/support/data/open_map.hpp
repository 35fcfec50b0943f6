#pragma once

#include "sim/world/world.hpp"
#include "tests/support/data/map_builder.hpp"

namespace aurasim::test {

inline Game open_path_as_map(const std::string& path, const std::string& chapter = {},
                             const std::string& language = {}) {
    GameOptions options = sample_data();
    options.map = path;
    options.chapter = chapter;
    options.language = language;
    return load_game(options);
}

inline Game open_bytes(const std::string& bytes, const std::string& chapter = {}) {
    const TempFolder folder;
    return open_path_as_map(folder.write("given.w3x", bytes), chapter);
}

inline Game open_files(const Files& members, const std::string& language = {}) {
    const TempFolder folder;
    return open_path_as_map(folder.write_archive("given.w3x", members), "", language);
}

/// All that a map gives: its rules, its name and its world.
inline auto outcome_of(const Game& game) {
    World world(game.rules);
    for (const Command& command : game.map.value().commands) world.apply(command);
    return std::tuple(game.rules->definitions(), game.map.value().name, world.state_hash());
}

inline bool is_the_sample(const Game& game, bool modern = true) {
    static const std::array expected{outcome_of(open_files(sample_map(false))),
                                     outcome_of(open_files(sample_map(true)))};
    return outcome_of(game) == expected.at(modern ? 1 : 0);
}

inline std::string warnings_of(const Game& game) {
    std::string text;
    for (const std::string& warning : game.warnings.messages()) text += warning + '\n';
    return text;
}

inline std::string after_a_map_header(const std::string& archive) {
    return Bytes().raw("HM3W").zeros(508).raw(archive).str();
}

}  // namespace aurasim::test

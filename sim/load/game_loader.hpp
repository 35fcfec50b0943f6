#pragma once

#include "sim/data/overrides.hpp"
#include "sim/load/game.hpp"
#include "sim/load/map_files.hpp"

namespace aurasim {

/// Reads the files of a game once, and compiles them as often as a value changes. Throws InputError.
class GameLoader {
public:
    explicit GameLoader(const GameOptions& options);

    /// With a map that is already open, or null; `map_name` is for messages.
    GameLoader(const GameOptions& options, const std::shared_ptr<const Source>& map,
               const std::string& map_name);

    GameLoader(const GameLoader&) = delete;
    GameLoader& operator=(const GameLoader&) = delete;
    ~GameLoader() = default;

    /// As Overrides::apply(). It also changes `Game::data` of the games compiled so far, but not their rules.
    void override_cell(std::string_view flag, std::string_view assignment) {
        overrides_->apply(flag, assignment);
    }

    /// Its warnings are those since the last call.
    Game compile();

private:
    void read(const GameOptions& options, const std::shared_ptr<const Source>& map,
              const std::string& map_name);

    Warnings warnings_;
    Switches switches_;
    std::uint64_t seed_ = 0;
    bool runs_script_ = true;
    DataStack stack_;
    MapFiles files_;
    std::shared_ptr<GameData> data_;
    std::optional<Overrides> overrides_;
};

}  // namespace aurasim

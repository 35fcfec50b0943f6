#pragma once

#include <google/protobuf/arena.h>

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "aurasim/v1/command.pb.h"
#include "server/wire/pb.hpp"
#include "sim/base/tick.hpp"
#include "sim/world/commands.hpp"

namespace aurasim {

/// A command or query, with its line number in the file that it came from. The number is 0 if there is no
/// such file.
struct NumberedLine {
    const pb::Line* line = nullptr;
    std::uint32_t number = 0;
};

/// A scenario's lines, sorted by tick and then by their order in the file.
class Scenario {
public:
    Scenario() = default;

    /// `bytes` may be UTF-8 or UTF-16. Throws InputError, naming file and line. `progress` gets the share
    /// of the text that is done.
    Scenario(std::string name, std::string bytes, const std::function<void(double)>& progress = {});

    /// An empty one, for add().
    explicit Scenario(std::string name) : name_(std::move(name)) {}

    /// Adds a line after all others. Its tick must be no earlier than theirs.
    void add(const pb::Line& line, std::uint32_t number);

    /// The same for commands, all of one tick.
    void append(std::span<const Command> commands, Tick tick);

    /// Puts commands before all others of tick 0.
    void prepend(std::span<const Command> commands);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::span<const NumberedLine> lines() const { return lines_; }
    [[nodiscard]] Tick last_tick() const { return lines_.empty() ? 0 : lines_.back().line->tick(); }

    /// Makes the scenario start again from its tick 1 after its last tick.
    void repeat() { repeats_ = true; }
    [[nodiscard]] bool repeats() const { return repeats_; }

    /// The lines for one tick. When the scenario repeats, their `tick` fields still hold the ticks of the
    /// first round.
    [[nodiscard]] std::span<const NumberedLine> lines_of(Tick tick) const;

private:
    std::string name_;
    std::unique_ptr<google::protobuf::Arena> arena_ = std::make_unique<google::protobuf::Arena>();
    std::vector<NumberedLine> lines_;
    bool repeats_ = false;
};

/// Equal lines have equal digests.
std::uint64_t digest_of(const pb::Line& line);

/// The units that a query names.
std::vector<UnitId> units_asked_about(const pb::Line& line);

/// Whether a scenario's line is blank or a comment.
bool is_skipped_line(std::string_view line);

/// Parses a line that is neither blank nor a comment. Returns what is wrong with it, or an empty string.
std::string parse_line(std::string_view text, pb::Line& line);

/// A map's units and scenery take the first ids. If a scenario spawned a unit under one of those, the spawn
/// would be rejected, and the later lines for that id would act on the map's unit. This throws InputError for
/// such a scenario, unless it removes the map's unit first. Call it once the map's commands are prepended.
void check_spawns_avoid_map_ids(const Scenario& scenario);

}  // namespace aurasim

#include "server/wire/scenario/scenario.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "server/wire/commands.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

using google::protobuf::Arena;

std::string check_content(const pb::Line& line) {
    if (line.kind_case() == pb::Line::KIND_NOT_SET) {
        return R"(the line has no command or query, such as "spawn" or "inspect")";
    }
    return line.tick() > limits::tick
               ? fmt::format("tick {} is past the limit of {}", line.tick(), limits::tick)
               : "";
}

Tick tick_of(const NumberedLine& numbered) {
    return numbered.line->tick();
}

}  // namespace

std::uint64_t digest_of(const pb::Line& line) {
    return hash_bytes(line.SerializeAsString());
}

std::vector<UnitId> units_asked_about(const pb::Line& line) {
    std::vector<UnitId> units{line.inspect().unit(), line.expect().unit(), line.explain().unit(),
                              line.explain().provider(), line.reach().unit()};
    units.insert(units.end(), line.observe().units().begin(), line.observe().units().end());
    std::erase(units, 0);
    return units;
}

bool is_skipped_line(std::string_view line) {
    return trim(line).empty() || trim(line).starts_with('#');
}

std::string parse_line(std::string_view text, pb::Line& line) {
    if (text.size() > limits::scenario_line_bytes)
        return fmt::format("the line has {} bytes, past the limit of {}", text.size(),
                           limits::scenario_line_bytes);
    const std::string cause = from_json(text, line);
    return cause.empty() ? check_content(line) : cause;
}

Scenario::Scenario(std::string name, std::string bytes, const std::function<void(double)>& progress)
    : name_(std::move(name)) {
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) {
        throw InputError(fmt::format("{}: not a scenario: it is {}", name_, kind));
    }
    const std::string text = decode_text_file(name_, std::move(bytes));
    for (LineReader reader(text); reader.next();) {
        if (progress && reader.number() % 1000 == 0)
            progress(static_cast<double>(reader.line().data() - text.data()) /
                     static_cast<double>(text.size()));
        if (is_skipped_line(reader.line())) continue;
        auto* line = Arena::CreateMessage<pb::Line>(arena_.get());
        if (const std::string cause = parse_line(reader.line(), *line); !cause.empty())
            throw InputError(fmt::format("{}:{}: {}", name_, reader.number(), cause));
        lines_.push_back({line, reader.number()});
    }
    std::ranges::stable_sort(lines_, {}, tick_of);
}

void Scenario::add(const pb::Line& line, std::uint32_t number) {
    lines_.push_back({&(*Arena::CreateMessage<pb::Line>(arena_.get()) = line), number});
}

void Scenario::append(std::span<const Command> commands, Tick tick) {
    for (const Command& command : commands) {
        auto* line = Arena::CreateMessage<pb::Line>(arena_.get());
        to_line(command, *line);
        line->set_tick(tick);
        lines_.push_back({line, 0});
    }
}

void Scenario::prepend(std::span<const Command> commands) {
    append(commands, 0);
    std::rotate(lines_.begin(), lines_.end() - std::ssize(commands), lines_.end());
}

std::span<const NumberedLine> Scenario::lines_of(Tick tick) const {
    if (repeats_ && tick > last_tick() && last_tick() != 0) tick = (tick - 1) % last_tick() + 1;
    return {std::ranges::lower_bound(lines_, tick, {}, tick_of),
            std::ranges::upper_bound(lines_, tick, {}, tick_of)};
}

void check_spawns_avoid_map_ids(const Scenario& scenario) {
    UnitId last_of_map = 0;
    std::set<UnitId> removed;
    for (const auto& [line, number] : scenario.lines()) {
        const UnitId id = line->spawn().unit();
        const bool is_from_map = number == 0;
        if (is_from_map) {
            last_of_map = std::max(last_of_map, id);
        } else if (line->has_remove()) {
            removed.insert(line->remove().unit());
        } else if (id != 0 && id <= last_of_map && !removed.contains(id)) {
            UnitId round = 10;
            while (round <= last_of_map) round *= 10;
            throw InputError(
                fmt::format("{}:{}: unit {} cannot be spawned, since the map uses the ids 1 to {}. Give your "
                            "units higher ids, such as {}, {} and so on",
                            scenario.name(), number, id, last_of_map, round + 1, round + 2));
        }
    }
}

}  // namespace aurasim

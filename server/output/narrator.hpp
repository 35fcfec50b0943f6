#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"

namespace aurasim {

/// Puts events and answers into words for people, with names beside the ids.
class Narrator {
public:
    explicit Narrator(const pb::Catalog& catalog);

    /// Gives the type of a unit whose spawn event the narrator has not seen.
    void learn_unit(std::uint32_t unit, const std::string& type) { types_[unit] = type; }

    /// Returns the text for one event. The first line starts with the tick and the seconds, and any others
    /// are indented.
    std::vector<std::string> narrate(const pb::Event& event);

    using Lines = std::vector<std::string>;
    [[nodiscard]] Lines describe(const pb::PlayerList& list) const;
    [[nodiscard]] std::string player(int slot) const;

private:
    using Names = std::unordered_map<std::string, std::string>;

    [[nodiscard]] Lines describe(const pb::Event& event) const;
    [[nodiscard]] Lines describe(const pb::UnitState& state) const;
    [[nodiscard]] Lines describe(const pb::Explanation& explanation) const;
    [[nodiscard]] Lines describe(const pb::UnitList& list) const;
    [[nodiscard]] Lines describe(const pb::Reach& reach) const;
    [[nodiscard]] Lines describe(const pb::Observation& seen) const;
    [[nodiscard]] std::string describe(const pb::UnitSpawn& spawn) const;
    [[nodiscard]] std::string describe(const pb::EffectSpawn& effect) const;

    [[nodiscard]] std::string describe(const pb::LifeEvent& change, std::string_view verb,
                                       std::string_view noun) const;
    void add_fighting(const pb::UnitState& state, Lines& lines) const;
    void add_spells_and_research(const pb::UnitState& state, Lines& lines) const;
    [[nodiscard]] std::string unit(std::uint32_t id) const;
    [[nodiscard]] std::string unit(std::uint32_t id, const std::string& type) const;

    int players_;
    Names unit_names_, ability_names_, buff_names_, item_names_, upgrade_names_, family_names_;
    std::unordered_map<std::uint32_t, std::string> types_;
    std::unordered_map<std::uint64_t, std::string> effects_;
};

}  // namespace aurasim

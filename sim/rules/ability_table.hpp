#pragma once

#include <span>
#include <string_view>

#include "sim/rules/find_parts.hpp"

namespace aurasim {

/// What all abilities of one code do: when, to whom and what. To add a code, add a row in ability_table.cpp.
struct AbilityRow {
    Rawcode code;
    std::string_view name;
    part::Trigger trigger;
    part::Selector selector;
    part::Outcomes outcomes;  ///< They act on each selected unit, in this order.
    Rawcode default_buff{};   ///< For when neither the rank nor the code's own row names a buff.

    /// Of its damage. It also decides whether its other outcomes reach the immune.
    DamageKind kind = DamageKind::magic;
    Traits only_on = 0;  ///< What a unit must be, whatever the mask says.

    /// It follows from the members above, so rows leave it out.
    part::Flags flags = part::flags_of(selector) | part::flags_within(outcomes);

    /// The trigger, the selector or the first outcome that is such a part. Null if the row has none.
    template <class Part>
    [[nodiscard]] const Part* find() const {
        if constexpr (std::is_constructible_v<part::Trigger, Part>) {
            return std::get_if<Part>(&trigger);
        } else if constexpr (std::is_constructible_v<part::Selector, Part>) {
            return std::get_if<Part>(&selector);
        } else {
            return part::find_outcome<Part>(outcomes, [](const Part& /*any*/) { return true; });
        }
    }

    template <class Part>
    [[nodiscard]] bool has() const {
        return find<Part>() != nullptr;
    }

    /// The first of its buffs that gets its id in this way. Null if it has none.
    [[nodiscard]] const part::GiveBuff* find_buff(part::GiveBuff::Id id) const {
        return part::find_outcome<part::GiveBuff>(outcomes,
                                                  [id](const part::GiveBuff& buff) { return buff.id == id; });
    }

    /// Whether its selector or an outcome has this flag, however deep that outcome lies.
    [[nodiscard]] bool has_part_that(part::Flags flag) const { return (flags & flag) != 0; }

    [[nodiscard]] bool is_flame() const {
        return has<part::Periodic>() && find<part::Periodic>()->flame_strength;
    }

    /// Whether it is a flame that acts only while it is switched on.
    [[nodiscard]] bool has_upkeep() const { return has<part::Periodic>() && find<part::Periodic>()->upkeep; }

    /// Whether `toggle` can switch it on and off.
    [[nodiscard]] bool is_switchable() const {
        return has_upkeep() || has<part::Switched>() || (has<part::Cast>() && find<part::Cast>()->autocasts);
    }
};

/// Why the row's parts do not fit together, or nothing if they do.
std::string_view fault_of(const AbilityRow& row);

/// It throws std::logic_error if a row has a fault, or a code has two rows.
std::span<const AbilityRow> ability_rows();

/// Null for a code that has no row. Auras and passives have tables of their own.
const AbilityRow* find_ability_row(Rawcode code);

/// Whether the code has a row with such a part.
template <class Part>
bool code_has(Rawcode code) {
    const AbilityRow* row = find_ability_row(code);
    return row != nullptr && row->has<Part>();
}

inline bool is_switchable(Rawcode code) {
    const AbilityRow* row = find_ability_row(code);
    return row != nullptr && row->is_switchable();
}

/// The code of a spellbook, whose DataA lists the abilities that it holds.
inline constexpr Rawcode spellbook_code = "Aspb"_id;

/// The code of an inventory, whose DataA is its number of slots.
inline constexpr Rawcode inventory_code = "AInv"_id;

/// The buff of the status cold, and the second buff of a spell that has one for fliers, if the tables name
/// none.
inline constexpr Rawcode cold_buff = "Bfro"_id, default_second_buff = "Beng"_id;

}  // namespace aurasim

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/research.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/passives.hpp"

/// Which abilities a unit owns, and which a hero can learn.
namespace aurasim {

/// Sets `loadout` to what a unit of this type has when it spawns. It reuses the lists' memory.
void set_native_loadout(const UnitType& type, int level, Loadout& loadout);

/// The rank of a native, added or learned ability; 0 if the unit has none such.
int rank_owned(const Loadout& loadout, Rawcode ability);

/// Gives the unit an ability at this rank, in place of any other. Rank 0 takes it away.
void set_rank(Loadout& loadout, Rawcode ability, int rank);

void add_item(Loadout& loadout, Rawcode item);

/// The unit must carry it.
void remove_item(Loadout& loadout, Rawcode item);

/// One copy of an ability on a unit, and the way by which the unit has it.
struct AbilityCopy {
    const Ability* ability = nullptr;
    int rank = 1;                         ///< With what research adds.
    Rawcode item;                         ///< The item that it comes from, if any.
    Rawcode book;                         ///< The spellbook that holds it, if any.
    const UpgradeLevel* lacks = nullptr;  ///< A requirement that is not met. Then the copy does nothing.
    const AbilityRow* row = nullptr;      ///< Null for an aura, a passive, a book, and what is not simulated.

    [[nodiscard]] Rawcode id() const { return ability->id; }
    [[nodiscard]] bool works() const { return lacks == nullptr && !ability->ranks.empty(); }

    /// Only for a copy that works.
    [[nodiscard]] const Rank& numbers() const { return ability->ranks[static_cast<std::size_t>(rank - 1)]; }

    /// Whether it works, and its row has such a part.
    template <class Part>
    [[nodiscard]] bool works_with() const {
        return row != nullptr && works() && row->has<Part>();
    }

    /// `cast` and `toggle` name a unit's own abilities and those in books, but not those directly on items.
    [[nodiscard]] bool can_be_named() const { return !item || book; }

    bool operator==(const AbilityCopy&) const = default;
};

/// An ability of the table at a rank, whoever owns it. Empty if the rules have no such thing.
std::optional<AbilityCopy> copy_at_rank(const Ruleset& rules, Rawcode alias, int rank);

/// Whether a unit of this type is in the form that the ability enters, at any of its ranks.
inline bool is_in_form(const Ability& form, Rawcode type) {
    return std::ranges::count(form.ranks, type, &Rank::unit) != 0;
}

/// The passive that a copy is for a unit of this type. Null if it is none, or does nothing now.
inline const Passive* passive_of(const AbilityCopy& copy, Rawcode type) {
    const Passive* passive = copy.works() ? find_passive(copy.ability->code) : nullptr;
    return passive != nullptr && passive->only_in_form && !is_in_form(*copy.ability, type) ? nullptr
                                                                                           : passive;
}

/// Gives the unit another type, with that type's `abilList` in place of its old one's. It keeps the ability
/// `form`.
void change_type(const Ruleset& rules, Loadout& loadout, Rawcode type, Rawcode form);

/// Whether the copy spreads or clears blight when its unit spawns. DataB says which, and Area how far.
inline bool paints_blight(const AbilityCopy& copy) {
    return copy.ability->code == blight_code && copy.works() && copy.numbers().area >= zero;
}

/// Every copy of an ability that the unit owns: its own, then those of its items. The contents of a book
/// follow the book.
std::vector<AbilityCopy> all_abilities(const Ruleset& rules, const Loadout& loadout,
                                       const Research& research);

/// The copies that one more item would give the unit.
std::vector<AbilityCopy> abilities_of_item(const Ruleset& rules, const Loadout& loadout,
                                           const Research& research, const Item& item);

/// The hero level that a rank of a skill needs.
std::int64_t level_for_rank(const Ruleset& rules, const Ability& skill, int rank);

/// Why a hero cannot learn the next rank of one of its skills, as the end of a sentence about the hero. Empty
/// if it can. A hero has one skill point for each level. Only a player's `learn` is held to this.
std::string why_hero_cannot_learn(const Ruleset& rules, const Loadout& hero, Rawcode skill);

}  // namespace aurasim

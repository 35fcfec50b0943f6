#pragma once

#include "sim/data/game_data.hpp"
#include "sim/rules/definitions.hpp"

/// The look-ups in game data that fall back to another cell. compile.cpp, `audit` and `lint` share them, so
/// they cannot disagree.
namespace aurasim {

/// The code that picks an alias's behaviour.
Rawcode code_of(const GameData& data, Rawcode ability);

/// `targs<rank>` if it has a value, else the shared `targs`.
Field mask_of(const GameData& data, Rawcode ability, int rank);

/// A rank's Area. The Reign of Chaos layout leaves it empty for a few codes, and has it in a Data column.
Field area_of(const GameData& data, Rawcode ability, int rank);

/// A rank's value in one Data slot. It also knows the few that Reign of Chaos keeps in another slot.
Field data_of(const GameData& data, Rawcode ability, DataSlot slot, int rank);

/// For a rank from the Reign of Chaos layout: moves the time between waves to Cast, where later layouts have
/// it.
void move_roc_period(Rawcode code, Rank& rank);

/// The upgrades that an ability needs, from `checkDep`, `Requires` and `Requiresamount`. Throws InputError.
std::vector<UpgradeLevel> requirements_of(const GameData& data, Rawcode ability);

struct BuffChoice {
    enum class Reason : std::uint8_t { none, own_rank, code_row, by_default };

    Rawcode buff;
    Reason reason = Reason::none;
    Field field;
};

/// The buff that an aura, a spell or a pulse gives at this rank.
BuffChoice buff_of(const GameData& data, Rawcode ability, int rank, const Switches& switches);

/// The ids in a list such as `abilList`.
std::vector<Rawcode> ids_in(const Field& list);

/// The name that people know an object by, as plain UTF-8; empty if it has none.
std::string name_of(const GameData& data, ObjectKind kind, Rawcode id);

}  // namespace aurasim

#pragma once

#include <map>
#include <unordered_set>

#include "sim/load/game.hpp"

namespace aurasim {

/// A type of unit or item that has an ability.
struct Carrier {
    enum class Via : std::uint8_t { ability, skill, book, script };

    Rawcode type;
    std::string name;
    bool is_item = false;
    Via via = Via::ability;
    Rawcode book{};          ///< The spellbook that holds the ability.
    std::size_t placed = 0;  ///< How many of the type the map places, or gives to placed units.
};

/// The ways in which an ability can get onto a unit.
struct Carriage {
    std::vector<Carrier> carriers;  ///< The most placed first.
    std::vector<Rawcode> books;     ///< The spellbooks that hold it, also through other books.
    std::optional<bool>
        in_script;  ///< Whether the script names it or one of those books; empty with no script.
    bool script_is_unreadable = false;

    [[nodiscard]] bool may_be_used() const {
        return !carriers.empty() || in_script.value_or(script_is_unreadable);
    }
};

/// Finds who carries an ability. The game must outlive it.
class Carriers {
public:
    explicit Carriers(const Game& game);

    [[nodiscard]] Carriage of(Rawcode ability) const;
    [[nodiscard]] bool is_in_script(Rawcode id) const { return script_ids_ && script_ids_->contains(id); }

    /// Why a map's script could not be read; otherwise empty.
    [[nodiscard]] const std::string& script_fault() const { return script_fault_; }

private:
    std::map<Rawcode, std::vector<Carrier>> listed_by_;
    std::map<Rawcode, std::vector<Rawcode>> held_in_;
    std::optional<std::unordered_set<Rawcode>> script_ids_;
    std::string script_fault_;
    bool script_is_unreadable_ = false;
};

/// "Paladin (Hpal) as a skill, 2 placed; Ring (rde1), an item". It names at most `most` carriers, and says
/// what is known if there are none.
std::string describe_carriage(const Ruleset& rules, const Carriage& carriage, std::size_t most);

}  // namespace aurasim

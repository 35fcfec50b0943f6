#pragma once

#include <map>
#include <set>
#include <utility>

#include "sim/model/path.hpp"
#include "sim/rules/passives.hpp"
#include "sim/world/world.hpp"

namespace aurasim::test {

/// The rules, written the plain way: every unit is stepped in every tick, and every recipient is tested
/// against every provider. It shares the Ruleset and the arithmetic with World, and none of its logic.
class Reference {
public:
    explicit Reference(std::shared_ptr<const Ruleset> rules);

    /// False if the command is rejected.
    bool apply(const Command& command);
    void simulate();
    void advance();

    [[nodiscard]] const std::vector<Event>& events() const { return events_; }
    [[nodiscard]] std::vector<UnitId> unit_ids() const;

    /// Without `provides`.
    [[nodiscard]] UnitState inspect(UnitId id);

    /// The auras that a refresh now would let lead, or give an amount.
    [[nodiscard]] std::set<std::pair<UnitId, AuraId>> applying(UnitId id);

private:
    struct Offer {
        Amount amount;
        UnitId provider = 0;
        AuraId aura = 0;
    };
    struct Winners {
        Offer lead;
        std::array<Offer, stats_per_family> stats;
    };
    using Groups = std::map<GroupId, Winners>;

    struct Unit {
        UnitId id = 0;
        Point at;
        int owner = 0;
        bool alive = true, hidden = false, invisible = false, invulnerable = false, on_blight = false,
             fresh = false;
        Tick struck_at = 0, still_since = 0;
        std::optional<Path> path;
        Amount travelled, life, mana;
        const UnitType* type = nullptr;
        StatSheet stats;  // Of `held`.

        // Derived from what it owns.
        Amount max_life, max_mana, strength, agility, intelligence;
        Passives passives;
        std::vector<AuraId> auras;

        Rawcode type_id;
        int level = 1;
        std::map<Rawcode, int> abilities;
        std::multiset<Rawcode> items;
        Groups held;
        std::map<std::pair<GroupId, Role>, UnitEffect> effects;
    };

    struct Provider {
        Point at;
        std::int64_t area_squared = 0;
        UnitId id = 0;
        int owner = 0;
        AuraId aura = 0;
    };

    // In reference_commands.cpp.
    bool run(const command::Spawn& spawn);
    bool run(const command::Ally& ally);
    bool run(const command::SetTime& time);
    bool run(const command::Blight& blight);
    bool run(Unit& unit, const command::Set& set);
    bool run(Unit& unit, const command::Strike& strike);
    bool run_on_living(Unit& unit, const Command& command);
    void derive(Unit& unit) const;
    void hurt(Unit& unit, Amount amount);
    void set_life(Unit& unit, Amount life);
    void rest(Unit& unit) const;

    [[nodiscard]] bool is_player(int slot) const { return slot >= 0 && slot < rules_->switches().slots(); }
    [[nodiscard]] bool is_day() const;
    [[nodiscard]] bool is_invisible(const Unit& unit) const;
    [[nodiscard]] bool is_active(const Unit& unit) const {
        return unit.type != nullptr && unit.alive && !unit.hidden && !is_invisible(unit);
    }
    [[nodiscard]] bool admits(const Provider& provider, const Unit& unit) const;
    [[nodiscard]] std::vector<Provider> providers(bool only_live) const;
    [[nodiscard]] Groups contest(const Unit& unit, const std::vector<Provider>& all) const;
    [[nodiscard]] StatSheet with_live(const Unit& unit, const std::vector<Provider>& live) const;
    [[nodiscard]] Amount speed(const Unit& unit, const StatSheet& stats) const;
    [[nodiscard]] Amount armor(const Unit& unit) const;
    [[nodiscard]] Amount own_mana_regen(const Unit& unit) const;
    [[nodiscard]] Amount life_regen(const Unit& unit) const;
    [[nodiscard]] Amount mana_regen(const Unit& unit) const;
    [[nodiscard]] static UnitSummary summary(const Unit& unit);
    [[nodiscard]] Rawcode family(GroupId group) const { return rules_->group(group).family->code; }
    Unit* find(UnitId id);
    void move();
    void hold(Unit& unit, Groups groups);
    void show(Unit& unit, bool active);

    std::shared_ptr<const Ruleset> rules_;
    std::vector<Unit> units_;  // By id.
    std::set<std::pair<int, int>> allies_;
    std::set<std::pair<std::int64_t, std::int64_t>> blight_;
    Tick now_ = 0;
    Wide clock_ = 0;  // Millionths of an hour, times the millionths of a tick in a day.
    bool frozen_ = false;
    bool day_ = true;
    UnitId highest_ = 0;
    EffectId last_effect_ = 0;
    std::vector<Event> events_;
};

}  // namespace aurasim::test

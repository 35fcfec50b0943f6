#include "tests/support/world/random_commands.hpp"

#include <utility>

#include "sim/rules/ability_table.hpp"

namespace aurasim::test {

RandomCommands::RandomCommands(const Ruleset& rules, std::uint64_t seed, UnitId unit_count, int stretch,
                               Repertoire repertoire)
    : rules_(rules),
      random_(seed ^ 0xC0FFEEU),
      unit_count_(unit_count),
      spread_(stretch * random_.pick(std::array{400, 1500, 1500, 5000})),
      busyness_(random_.pick(std::array{1, 3, 30})),
      uses_spells_(repertoire != Repertoire::pinned) {
    // Around the origin, where cells meet; somewhere; or at the world's corner.
    const int far = random_.pick(std::array{0, 123'456, 1'000'000 - spread_});
    centre_ = {far * 1000, -far * 1000};
    const Definitions& all = rules.definitions();
    const auto matters = [&](Rawcode id) { return !rules.ability(id)->ranks.empty(); };
    for (const Ability& each : all.abilities) {
        if (matters(each.id)) abilities_.insert(abilities_.end(), each.code == "AOae"_id ? 3 : 1, each.id);
        if (matters(each.id) && (code_has<part::Cast>(each.code) || is_switchable(each.code)))
            spells_.push_back(each.id);
    }
    for (const UnitType& type : all.units) {
        types_.insert(types_.end(), type.is_hero() || std::ranges::any_of(type.abilities, matters) ? 3 : 1,
                      type.id);
    }
    for (const Item& each : all.items) {
        if (std::ranges::any_of(each.abilities, matters)) items_.push_back(each.id);
    }
}

std::vector<Command> RandomCommands::next_tick() {
    std::vector<Command> commands;
    if (!std::exchange(started_, true)) {
        for (UnitId id = 1; id <= unit_count_; ++id) commands.emplace_back(spawn(id));
        for (UnitId count = 0; count < unit_count_ / 2; ++count) {
            commands.emplace_back(command::AddAbility{unit(), ability()});
        }
        for (int count = 0; uses_spells_ && count < 60; ++count) commands.emplace_back(research());
    }
    // Some seeds are calm, since what a tick may skip is only tried when little happens.
    if (!random_.one_in(busyness_)) return commands;
    for (UnitId count = 1 + random_.below(unit_count_ / 10 + 1); count != 0; --count) {
        commands.push_back(next());
    }
    return commands;
}

int RandomCommands::player() {
    return random_.one_in(3) ? random_.between(rules_.switches().players - 1, rules_.switches().slots())
                             : random_.below(3);
}

Point RandomCommands::point() {
    // Often on a lattice, so that distances meet Areas exactly.
    const int grain = random_.one_in(2) ? 100'000 : 1;
    const auto offset = [&] { return random_.between(-spread_ * 1000, spread_ * 1000) / grain * grain; };
    return {centre_.x + offset(), centre_.y + offset()};
}

Rawcode RandomCommands::ability() {
    return random_.one_in(40) ? "Azzz"_id : random_.pick(abilities_);
}

Rawcode RandomCommands::item() {
    return items_.empty() || random_.one_in(40) ? "izzz"_id : random_.pick(items_);
}

command::Spawn RandomCommands::spawn(UnitId id) {
    command::Spawn made{
        id, random_.one_in(30) ? random_.pick(std::array{"Tree"_id, "zzzz"_id}) : random_.pick(types_),
        player(), point()};
    if (random_.one_in(made.type.first() <= 'Z' ? 2 : 30)) made.level = random_.between(0, 12);
    if (random_.one_in(2)) made.life = random_.one_in(20) ? zero : random_.amount(-2, 500);
    if (random_.one_in(3)) made.mana = random_.amount(-2, 500);
    made.scenery = random_.one_in(40);
    if (uses_spells_ && random_.one_in(6)) made.lifetime = random_.amount(-1, 20);
    if (const UnitType* type = rules_.unit(made.type); type != nullptr && !type->hero_abilities.empty()) {
        heroes_.push_back(made);
    }
    return made;
}

command::Set RandomCommands::set() {
    command::Set made{unit()};
    if (random_.one_in(4)) made.life = random_.one_in(6) ? zero : random_.amount(-2, 900);
    if (random_.one_in(4)) made.mana = random_.amount(-2, 400);
    if (random_.one_in(6)) made.level = random_.between(0, 12);
    if (random_.one_in(4)) made.owner = player();
    for (std::optional<bool>* flag : {&made.hidden, &made.invisible, &made.invulnerable}) {
        if (random_.one_in(3)) *flag = random_.one_in(4);
    }
    return made;
}

command::Learn RandomCommands::learn() {
    if (heroes_.empty() || random_.one_in(4)) return {unit(), ability()};
    const command::Spawn hero = random_.pick(heroes_);
    return {hero.unit, random_.pick(rules_.unit(hero.type)->hero_abilities)};
}

command::Research RandomCommands::research() {
    const std::vector<Upgrade>& upgrades = rules_.definitions().upgrades;
    return {player(), upgrades.empty() || random_.one_in(30) ? "Rzzz"_id : random_.pick(upgrades).id,
            random_.between(-1, 3)};
}

Command RandomCommands::as_scripts_give() {
    const auto some = [&] { return random_.one_in(2) ? zero : random_.amount(-9, 40); };
    switch (random_.below(5)) {
        case 0: return command::Handicap{player(), random_.amount(0, 2)};
        case 1: return command::Gain{unit(), some(), some()};
        case 2: return command::Gain{unit(), some(), some(), some(), some(), some()};
        case 3: return command::Set{.unit = unit(), .lifetime = some()};
        default: return command::EndScript{};
    }
}

Command RandomCommands::next() {
    if (uses_spells_ && random_.one_in(40)) return as_scripts_give();
    if (uses_spells_ && random_.one_in(8)) return command::Attack{unit(), target(), point()};
    if (uses_spells_ && random_.one_in(200)) return command::Seed{random_.next()};
    return uses_spells_ && !spells_.empty() && random_.one_in(2) ? about_spells() : about_auras();
}

Command RandomCommands::about_spells() {
    using namespace command;  // NOLINT(google-build-using-namespace)
    const int choice = random_.below(16);
    if (casters_.empty() || choice < 3)
        return casters_.emplace_back(AddAbility{unit(), random_.pick(spells_)});
    if (carriers_.empty() || choice < 5) return carriers_.emplace_back(AddItem{unit(), item()});
    // The latest are the likeliest to be alive.
    const AddAbility caster =
        random_.pick(std::span(casters_).last(std::min<std::size_t>(casters_.size(), 20)));
    const AddItem carrier =
        random_.pick(std::span(carriers_).last(std::min<std::size_t>(carriers_.size(), 8)));
    switch (choice) {
        case 5:
        case 6: return research();
        case 7:
        case 8: return UseItem{carrier.unit, carrier.item, target(), point()};
        case 9:
        case 10: return Toggle{caster.unit, caster.ability, !random_.one_in(5)};
        case 11: return Cast{unit(), ability(), target(), point()};
        default: return Cast{caster.unit, caster.ability, target(), point()};
    }
}

Command RandomCommands::about_auras() {
    using namespace command;  // NOLINT(google-build-using-namespace)
    switch (random_.below(36)) {
        case 0: return Remove{unit()};
        case 1:
        case 2:
        case 3: return spawn(random_.one_in(20) ? 0 : unit());
        case 4:
        case 5:
        case 6: return Revive{unit()};
        case 7: return Stop{unit()};
        case 8:
        case 9: return Place{unit(), point()};
        case 10:
        case 11:
        case 12: return set();
        case 13:
        case 14:
            return last_ability_ =
                       AddAbility{unit(), ability(), random_.one_in(2) ? 1 : random_.between(0, 4)};
        case 15: return RemoveAbility{unit(), ability()};
        case 16: return RemoveAbility{last_ability_.unit, last_ability_.ability};
        case 17:
        case 18: return learn();
        case 19: return last_item_ = AddItem{random_.one_in(2) ? unit() : last_item_.unit, item()};
        case 20: return RemoveItem{last_item_.unit, random_.one_in(2) ? last_item_.item : item()};
        case 21: return Damage{unit(), random_.amount(-5, 200)};
        case 22:
        case 23: return Strike{unit(), unit(), random_.amount(-5, 120)};
        case 24: return Ally{player(), player(), random_.one_in(2)};
        case 25: return SetTime{random_.amount(-1, 25), random_.one_in(5)};
        case 26: return Blight{point(), random_.amount(-20, 1200), !random_.one_in(3)};
        default: return Move{unit(), point()};
    }
}

}  // namespace aurasim::test

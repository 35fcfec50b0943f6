#include "server/output/narrator.hpp"

#include <fmt/format.h>

#include "sim/base/amount.hpp"
#include "sim/base/text.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

std::string number(double value, int places = 3) {
    return Amount::from_double(value).value_or(zero).text(places);
}

std::string rate(double per_second) {
    return fmt::format("{}{}/s", per_second < 0 ? "" : "+", number(per_second, 4));
}

std::string named(const std::unordered_map<std::string, std::string>& names, const std::string& id) {
    const auto found = names.find(id);
    return found == names.end() || found->second.empty() ? id : fmt::format("{} ({})", found->second, id);
}

std::string describe_regeneration(std::string_view pool, const pb::Explanation::Regeneration& regeneration) {
    std::string text = fmt::format("{} {}", pool, rate(regeneration.per_second()));
    if (regeneration.has_seconds_until_full()) {
        const double seconds = regeneration.seconds_until_full();
        text += seconds == 0 ? ", full" : fmt::format(", full in {} s", number(seconds));
    }
    if (regeneration.has_seconds_until_empty()) {
        return fmt::format("{}, empty in {} s", text, number(regeneration.seconds_until_empty()));
    }
    return regeneration.has_seconds_until_full() ? text : text + ", never full";
}

std::string timed_amounts(const pb::UnitState::Timed& buff) {
    std::string text;
    for (const auto& [stat, value] : {std::pair(Stat::life_regen, buff.life_regen()),
                                      {Stat::mana_regen, buff.mana_regen()},
                                      {Stat::armor, buff.armor()},
                                      {Stat::move_speed, buff.move_speed()},
                                      {Stat::attack_speed, buff.attack_speed()},
                                      {Stat::damage_bonus, buff.damage_bonus()}}) {
        if (value != 0)
            text += (text.empty() ? ": " : ", ") +
                    describe_amount(stat, Amount::from_double(value).value_or(zero));
    }
    return text;
}

std::string attack_stats(const pb::UnitState& state) {
    std::string text;
    const auto add = [&](std::string_view name, double value, bool is_fraction) {
        if (value != 0) {
            text += fmt::format(", {} {}{}", name, number(is_fraction ? 100 * value : value),
                                is_fraction ? "%" : "");
        }
    };
    add("damage bonus", state.damage_bonus(), true);
    add("flat damage", state.damage_flat(), false);
    add("lifesteal", state.lifesteal(), true);
    add("thorns", state.thorns(), true);
    add("flat thorns", state.thorns_flat(), false);
    return text;
}

std::string describe_clock(const pb::Clock& clock) {
    const auto minutes = static_cast<std::int64_t>(clock.hour() * 60);
    return fmt::format("it is {}:{:02}, {}{}", minutes / 60, minutes % 60, clock.day() ? "day" : "night",
                       clock.frozen() ? ", and the clock is frozen" : "");
}

}  // namespace

Narrator::Narrator(const pb::Catalog& catalog) : players_(catalog.players()) {
    const auto learn = [](Names& names, const auto& rows) {
        for (const auto& row : rows) names.emplace(row.id(), row.name());
    };
    learn(unit_names_, catalog.unit_types());
    learn(ability_names_, catalog.abilities());
    learn(buff_names_, catalog.buffs());
    learn(item_names_, catalog.items());
    learn(upgrade_names_, catalog.upgrades());
    learn(family_names_, catalog.families());
}

std::vector<std::string> Narrator::narrate(const pb::Event& event) {
    if (event.has_unit_spawn()) learn_unit(event.unit_spawn().unit(), event.unit_spawn().type());
    if (event.has_effect_spawn()) effects_[event.effect_spawn().effect()] = event.effect_spawn().model();
    Lines lines = describe(event);
    if (event.unit_change().has_type()) learn_unit(event.unit_change().unit(), event.unit_change().type());
    if (event.has_unit_remove()) types_.erase(event.unit_remove().unit());
    if (event.has_effect_destroy()) effects_.erase(event.effect_destroy().effect());

    const std::string stamp = fmt::format("tick {:<5} {:>5}.{} s  ", event.tick(),
                                          event.tick() / ticks_per_second, event.tick() % ticks_per_second);
    for (std::string& line : lines) {
        line.insert(0, &line == &lines.front() ? stamp : std::string(stamp.size() + 2, ' '));
    }
    return lines;
}

std::string Narrator::unit(std::uint32_t id, const std::string& type) const {
    return fmt::format("{} #{}", named(unit_names_, type), id);
}

std::string Narrator::unit(std::uint32_t id) const {
    const auto found = types_.find(id);
    return found == types_.end() ? fmt::format("unit #{}", id) : unit(id, found->second);
}

std::string Narrator::player(int slot) const {
    constexpr std::array neutrals{"Neutral Hostile", "Neutral Victim", "Neutral Extra", "Neutral Passive"};
    const auto neutral = static_cast<std::size_t>(slot - players_);
    return neutral < neutrals.size() ? neutrals.at(neutral) : fmt::format("player {}", slot);
}

std::string Narrator::describe(const pb::UnitSpawn& spawn) const {
    return fmt::format("at ({}, {}), {}{}", number(spawn.x()), number(spawn.y()),
                       spawn.scenery() ? "as scenery" : "for " + player(spawn.owner()),
                       spawn.dead() ? ", dead" : "");
}

std::string Narrator::describe(const pb::EffectSpawn& effect) const {
    return fmt::format("effect {} as {} of {}: {}{}{}", effect.effect(),
                       effect.role() == pb::ROLE_SOURCE ? "source" : "recipient",
                       named(family_names_, effect.family()), effect.model(),
                       effect.attach().empty() ? "" : " on " + effect.attach(),
                       effect.sound().empty() ? "" : ", looping " + effect.sound());
}

std::string Narrator::describe(const pb::LifeEvent& change, std::string_view verb,
                               std::string_view noun) const {
    return fmt::format("{} {} {} {}{}{}", unit(change.unit()), verb, number(change.amount()), noun,
                       change.ability().empty() ? "" : " by " + named(ability_names_, change.ability()),
                       change.source() == 0 ? "" : " from " + unit(change.source()));
}

Narrator::Lines Narrator::describe(const pb::Event& event) const {
    switch (event.kind_case()) {
        case pb::Event::kUnitSpawn:
            return {fmt::format("{} {} {}", unit(event.unit_spawn().unit()),
                                event.unit_spawn().entered() ? "is" : "spawns",
                                describe(event.unit_spawn()))};
        case pb::Event::kUnitDeath: return {unit(event.unit_death().unit()) + " dies"};
        case pb::Event::kUnitRevive: return {unit(event.unit_revive().unit()) + " is revived"};
        case pb::Event::kUnitRemove:
            return {unit(event.unit_remove().unit()) +
                    (event.unit_remove().left() ? " leaves the view" : " is removed")};
        case pb::Event::kCast: {
            const pb::CastEvent& cast = event.cast();
            return {fmt::format("{} casts {}{}", cast.source() == 0 ? "someone" : unit(cast.source()),
                                cast.ability().empty() ? "a spell" : named(ability_names_, cast.ability()),
                                cast.unit() == cast.source() ? "" : " on " + unit(cast.unit()))};
        }
        case pb::Event::kHit: return {describe(event.hit(), "takes", event.hit().kind() + " damage")};
        case pb::Event::kHeal: return {describe(event.heal(), "gains", "life")};
        case pb::Event::kPrevent: return {describe(event.prevent(), "is spared", "damage")};
        case pb::Event::kUnitChange:
            if (event.unit_change().has_type())
                return {fmt::format("{} turns into {}", unit(event.unit_change().unit()),
                                    named(unit_names_, event.unit_change().type()))};
            return {fmt::format("{} now belongs to {}", unit(event.unit_change().unit()),
                                player(event.unit_change().owner()))};
        case pb::Event::kBuffAdd:
            return {fmt::format("{} gains the buff {}", unit(event.buff_add().unit()),
                                named(buff_names_, event.buff_add().buff()))};
        case pb::Event::kBuffRemove:
            return {fmt::format("{} loses the buff {}", unit(event.buff_remove().unit()),
                                named(buff_names_, event.buff_remove().buff()))};
        case pb::Event::kEffectSpawn:
            return {fmt::format("{} shows {}", unit(event.effect_spawn().unit()),
                                describe(event.effect_spawn()))};
        case pb::Event::kEffectDestroy: {
            const auto model = effects_.find(event.effect_destroy().effect());
            return {fmt::format("{} loses effect {}{}", unit(event.effect_destroy().unit()),
                                event.effect_destroy().effect(),
                                model == effects_.end() ? "" : ": " + model->second)};
        }
        case pb::Event::kRejected:
            return {fmt::format(
                "{}rejected: {}",
                event.rejected().line() == 0 ? "" : fmt::format("line {} is ", event.rejected().line()),
                event.rejected().reason())};
        case pb::Event::kEnd: return {"end, hash " + event.end().hash()};
        case pb::Event::kUnitState: return describe(event.unit_state());
        case pb::Event::kExplanation: return describe(event.explanation());
        case pb::Event::kUnitList: return describe(event.unit_list());
        case pb::Event::kReach: return describe(event.reach());
        case pb::Event::kClock: return {describe_clock(event.clock())};
        case pb::Event::kCatalog: {
            const pb::Catalog& all = event.catalog();
            return {fmt::format(
                "the catalog has {} unit types, {} abilities, {} buffs and {} items; --json lists them",
                all.unit_types_size(), all.abilities_size(), all.buffs_size(), all.items_size())};
        }
        case pb::Event::kBlightMap:
            return {fmt::format("blight lies in {}; --json lists them",
                                counted(static_cast<std::size_t>(event.blight_map().spans_size()), "span"))};
        case pb::Event::kPlayerList: return describe(event.player_list());
        case pb::Event::kStateHash: return {"the hash is " + event.state_hash().hash()};
        case pb::Event::kObservation: return describe(event.observation());
        case pb::Event::kExpectFailed: {
            const std::uint32_t line = event.expect_failed().line();
            return {fmt::format("{} fails: {}", line == 0 ? "the expectation" : fmt::format("line {}", line),
                                event.expect_failed().reason())};
        }
        case pb::Event::KIND_NOT_SET: break;
    }
    return {"an event that this version does not know"};
}

Narrator::Lines Narrator::describe(const pb::UnitState& state) const {
    Lines lines{
        fmt::format("{} is at ({}, {}), {}{}{}{}{}", unit(state.unit(), state.type()), number(state.x()),
                    number(state.y()), state.scenery() ? "as scenery" : "for " + player(state.owner()),
                    state.alive() ? "" : ", dead", state.hidden() ? ", hidden" : "",
                    state.invisible() ? ", invisible" : "", state.invulnerable() ? ", invulnerable" : "")};
    if (state.scenery() || !state.alive()) return lines;
    if (state.level() > 1) lines.front() += fmt::format(", level {}", state.level());
    if (state.has_goal()) {
        lines.front() +=
            fmt::format(", walking to ({}, {})", number(state.goal().x()), number(state.goal().y()));
    }
    lines.push_back(fmt::format("life {} of {} ({})", number(state.life()), number(state.max_life()),
                                rate(state.life_regen())));
    if (state.max_mana() > 0) {
        lines.back() += fmt::format(", mana {} of {} ({})", number(state.mana()), number(state.max_mana()),
                                    rate(state.mana_regen()));
    }
    lines.push_back(fmt::format("armor {}, move speed {}, attack speed {}{}", number(state.armor()),
                                number(state.move_speed()), number(state.attack_speed()),
                                attack_stats(state)));
    add_fighting(state, lines);
    for (const std::string& item : state.items()) lines.push_back("carries " + named(item_names_, item));
    for (const pb::UnitState::Aura& aura : state.auras()) {
        lines.push_back(fmt::format("has {} rank {} from {}{}", named(ability_names_, aura.ability()),
                                    aura.rank(), unit(aura.provider()),
                                    aura.buff().empty() ? "" : ", with the buff " + aura.buff()));
    }
    add_spells_and_research(state, lines);
    for (const pb::EffectSpawn& effect : state.effects()) lines.push_back("shows " + describe(effect));
    return lines;
}

void Narrator::add_fighting(const pb::UnitState& state, Lines& lines) const {
    for (const pb::UnitState::Weapon& weapon : state.weapons()) {
        lines.push_back(fmt::format("strikes for {} to {} {} damage every {} s, within {}",
                                    number(weapon.least()), number(weapon.most()), weapon.attack_type(),
                                    number(weapon.cooldown()), number(weapon.range())));
    }
    if (!state.statuses().empty()) lines.push_back(fmt::format("is {}", fmt::join(state.statuses(), ", ")));
    if (state.attack().target() != 0) lines.push_back("attacks " + unit(state.attack().target()));
    if (state.attack().has_goal())
        lines.push_back(fmt::format("fights its way to ({}, {})", number(state.attack().goal().x()),
                                    number(state.attack().goal().y())));
    if (state.has_channel())
        lines.push_back("channels " +
                        (state.channel().empty() ? "a spell" : named(ability_names_, state.channel())));
}

void Narrator::add_spells_and_research(const pb::UnitState& state, Lines& lines) const {
    for (const pb::UnitState::Timed& buff : state.timed()) {
        lines.push_back(fmt::format(
            "has {}{}{}{}",
            buff.ability().empty() ? named(family_names_, buff.family())
                                   : named(ability_names_, buff.ability()),
            buff.is_open_ended() ? "" : fmt::format(" for {} s more", number(buff.seconds_left())),
            buff.fragile() ? " or until it takes damage" : "", timed_amounts(buff)));
    }
    for (const pb::UnitState::Upgrade& upgrade : state.upgrades()) {
        lines.push_back(fmt::format("has the upgrade {} at level {}",
                                    named(upgrade_names_, upgrade.upgrade()), upgrade.level()));
    }
    for (const std::string& ability : state.switched_on()) {
        lines.push_back(fmt::format("has {} switched on", named(ability_names_, ability)));
    }
    for (const pb::UnitState::Cooldown& cooldown : state.cooldowns()) {
        lines.push_back(fmt::format("can cast {} again in {} s", named(ability_names_, cooldown.ability()),
                                    number(cooldown.seconds_left())));
    }
    for (const pb::UnitState::Charges& charges : state.charges()) {
        lines.push_back(fmt::format("has {} of {} left", counted(charges.left(), "charge"),
                                    named(item_names_, charges.item())));
    }
    if (state.has_lifetime_left())
        lines.push_back(fmt::format("dies in {} s", number(state.lifetime_left())));
}

Narrator::Lines Narrator::describe(const pb::Explanation& explanation) const {
    Lines lines{fmt::format("{}, next refreshed in {}; rules: {}",
                            unit(explanation.unit(), explanation.type()),
                            counted(explanation.refresh_in_ticks(), "tick"), explanation.rules())};
    lines.insert(lines.end(), explanation.notes().begin(), explanation.notes().end());
    if (explanation.auras().empty() && explanation.notes().empty()) {
        lines.emplace_back("no unit with an aura is nearby");
    }
    for (const pb::Explanation::Aura& aura : explanation.auras()) {
        lines.push_back(fmt::format("{} {} rank {} of {}", aura.applies() ? "yes" : "no ",
                                    named(ability_names_, aura.ability()), aura.rank(),
                                    unit(aura.provider(), aura.provider_type())));
        lines.push_back("      " + aura.reason());
    }
    if (explanation.auras_left_out() != 0) {
        lines.push_back(
            fmt::format("and {} further away; name a provider to see one", explanation.auras_left_out()));
    }
    for (const pb::Explanation::Ignored& ignored : explanation.ignored()) {
        lines.push_back(fmt::format("ignored: {} of {}", named(ability_names_, ignored.ability()),
                                    unit(ignored.provider(), ignored.provider_type())));
        lines.push_back("      " + ignored.reason());
    }
    if (explanation.ignored_left_out() != 0) {
        lines.push_back(
            fmt::format("and {} more that are ignored, further away", explanation.ignored_left_out()));
    }
    for (const auto& [pool, regeneration] :
         {std::pair("life", &explanation.life()), std::pair("mana", &explanation.mana())}) {
        if (regeneration->terms().empty() && !regeneration->has_seconds_until_empty()) continue;
        lines.push_back(describe_regeneration(pool, *regeneration));
        for (const pb::Explanation::Term& term : regeneration->terms()) {
            lines.push_back(fmt::format("  {} from {}{}", rate(term.per_second()), term.source(),
                                        term.stopped_by().empty() ? "" : ", stopped: " + term.stopped_by()));
        }
    }
    return lines;
}

Narrator::Lines Narrator::describe(const pb::UnitList& list) const {
    Lines lines{counted(static_cast<std::size_t>(list.units_size()), "unit") +
                (list.more() ? ", and more after them" : "")};
    for (const pb::UnitSpawn& each : list.units()) {
        lines.push_back(fmt::format("{} {}", unit(each.unit(), each.type()), describe(each)));
    }
    return lines;
}

Narrator::Lines Narrator::describe(const pb::Reach& reach) const {
    Lines lines{fmt::format("{} has {}", unit(reach.unit()),
                            counted(static_cast<std::size_t>(reach.auras_size()), "aura"))};
    for (const pb::Reach::Aura& aura : reach.auras()) {
        lines.push_back(fmt::format("{} rank {} reaches {} within {}", named(ability_names_, aura.ability()),
                                    aura.rank(), counted(aura.count(), "unit"), number(aura.area())));
        for (const std::uint32_t id : aura.units())
            lines.push_back(
                "  " + unit(id) +
                (std::ranges::binary_search(aura.beaten(), id) ? ", where another aura wins" : ""));
        for (const pb::Reach::PassedOver& passed : aura.passed_over()) {
            lines.push_back(
                fmt::format("it passes over {}: {}", counted(passed.count(), "unit"), passed.reason()));
            for (const std::uint32_t id : passed.units()) lines.push_back("  " + unit(id));
        }
    }
    return lines;
}

Narrator::Lines Narrator::describe(const pb::PlayerList& list) const {
    Lines lines;
    for (const pb::PlayerState& each : list.players()) {
        std::vector<int> allies;
        std::ranges::copy_if(each.allies(), std::back_inserter(allies),
                             [&](int other) { return other < players_; });
        // Neutral Victim, Extra and Passive are nobody's foes, whoever they are allied to.
        if (each.player() > players_) allies.clear();
        std::vector<std::string> facts;
        if (!allies.empty()) facts.push_back(fmt::format("is allied to {}", fmt::join(allies, ", ")));
        if (each.handicap() != 1)
            facts.push_back(fmt::format("has a handicap of {}%", number(100 * each.handicap())));
        std::vector<std::string> research;
        for (const pb::UnitState::Upgrade& upgrade : each.research())
            research.push_back(
                fmt::format("{} {}", named(upgrade_names_, upgrade.upgrade()), upgrade.level()));
        if (!research.empty()) facts.push_back(fmt::format("has researched {}", fmt::join(research, ", ")));
        if (!facts.empty())
            lines.push_back(fmt::format("{} {}", player(each.player()), fmt::join(facts, "; ")));
    }
    if (lines.empty()) lines.emplace_back("no player has an ally, research or a handicap");
    return lines;
}

Narrator::Lines Narrator::describe(const pb::Observation& seen) const {
    Lines lines{counted(static_cast<std::size_t>(seen.unit_size()), "unit")};
    for (int row = 0; row < seen.unit_size(); ++row) {
        lines.push_back(fmt::format("{} of {} at ({}, {}): life {} of {}, mana {} of {}, armor {}, speed {}",
                                    unit(seen.unit(row)), player(seen.owner(row)), number(seen.x(row)),
                                    number(seen.y(row)), number(seen.life(row)), number(seen.max_life(row)),
                                    number(seen.mana(row)), number(seen.max_mana(row)),
                                    number(seen.armor(row)), number(seen.move_speed(row))));
    }
    return lines;
}

}  // namespace aurasim

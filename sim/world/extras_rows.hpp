#pragma once

#include <string_view>
#include <tuple>
#include <vector>

#include "sim/base/member_count.hpp"
#include "sim/model/values.hpp"

/// The members of UnitExtras and Fighting, and of all that those hold, each with its name in words. Saves,
/// hashes and `diff` follow from these rows; see extras_fields.hpp.
namespace aurasim::extras_rows {

template <class Struct, class Member>
struct NamedMember {
    constexpr NamedMember(std::string_view its_name, Member Struct::*its_member)
        : name(its_name), member(its_member) {}

    std::string_view name;
    Member Struct::*member;
};

/// One stat of a StatSheet that is not zero.
struct SheetEntry {
    Stat stat = Stat::none;
    Amount amount;
};

// Files hold the members in these orders, so a new one goes at the end.
// clang-format off
constexpr auto rows_of(const UnitExtras* /*type*/) {
    return std::tuple{NamedMember("timed buffs", &UnitExtras::timed),
                      NamedMember("cooldowns", &UnitExtras::cooldowns),
                      NamedMember("switched on", &UnitExtras::switched_on),
                      NamedMember("spent charges", &UnitExtras::spent_charges),
                      NamedMember("last tick of its lifetime", &UnitExtras::lives_through),
                      NamedMember("flame effect", &UnitExtras::flame),
                      NamedMember("removed after death", &UnitExtras::decays),
                      NamedMember("tick of its removal", &UnitExtras::lies_through),
                      NamedMember("cooldowns of items", &UnitExtras::item_cooldowns),
                      NamedMember("channel", &UnitExtras::channel),
                      NamedMember("failures of rising chances", &UnitExtras::streaks),
                      NamedMember("orbs", &UnitExtras::orbs),
                      NamedMember("corpse until", &UnitExtras::corpse_until),
                      NamedMember("rebirth", &UnitExtras::rebirth),
                      NamedMember("attack", &UnitExtras::attack)};
}

constexpr auto rows_of(const TimedBuff* /*type*/) {
    return std::tuple{NamedMember("code", &TimedBuff::code),
                      NamedMember("buff", &TimedBuff::buff),
                      NamedMember("ability", &TimedBuff::ability),
                      NamedMember("last tick", &TimedBuff::last_tick),
                      NamedMember("effect", &TimedBuff::effect),
                      NamedMember("fragile", &TimedBuff::fragile),
                      NamedMember("amounts", &TimedBuff::amounts),
                      NamedMember("beat", &TimedBuff::beat),
                      NamedMember("giver", &TimedBuff::giver),
                      NamedMember("is bad", &TimedBuff::is_bad),
                      NamedMember("resists dispel", &TimedBuff::resists_dispel),
                      NamedMember("statuses", &TimedBuff::statuses),
                      NamedMember("rank", &TimedBuff::rank),
                      NamedMember("first tick", &TimedBuff::first_tick),
                      NamedMember("changes at", &TimedBuff::changes_at),
                      NamedMember("cast", &TimedBuff::cast),
                      NamedMember("doses", &TimedBuff::doses)};
}

constexpr auto rows_of(const Beat* /*type*/) {
    return std::tuple{NamedMember("next tick", &Beat::next),
                      NamedMember("period", &Beat::period),
                      NamedMember("life", &Beat::life),
                      NamedMember("mana", &Beat::mana),
                      NamedMember("source", &Beat::source),
                      NamedMember("kind", &Beat::kind),
                      NamedMember("spares sleepers", &Beat::spares_sleepers),
                      NamedMember("seconds", &Beat::seconds),
                      NamedMember("early", &Beat::early)};
}

constexpr auto rows_of(const Cooldown* /*type*/) {
    return std::tuple{NamedMember("ability", &Cooldown::ability),
                      NamedMember("last tick", &Cooldown::last_tick)};
}

constexpr auto rows_of(const SpentCharges* /*type*/) {
    return std::tuple{NamedMember("item", &SpentCharges::item),
                      NamedMember("count", &SpentCharges::count)};
}

constexpr auto rows_of(const FlameEffect* /*type*/) {
    return std::tuple{NamedMember("effect", &FlameEffect::effect),
                      NamedMember("code", &FlameEffect::code),
                      NamedMember("buff", &FlameEffect::buff)};
}

constexpr auto rows_of(const Dose* /*type*/) {
    return std::tuple{NamedMember("beat", &Dose::beat),
                      NamedMember("last tick", &Dose::last_tick)};
}

constexpr auto rows_of(const Channel* /*type*/) {
    return std::tuple{NamedMember("cast", &Channel::cast),
                      NamedMember("ability", &Channel::ability)};
}

constexpr auto rows_of(const Streak* /*type*/) {
    return std::tuple{NamedMember("ability", &Streak::ability),
                      NamedMember("failures", &Streak::failures)};
}

constexpr auto rows_of(const Rebirth* /*type*/) {
    return std::tuple{NamedMember("tick", &Rebirth::tick),
                      NamedMember("ability", &Rebirth::ability),
                      NamedMember("rank", &Rebirth::rank)};
}

constexpr auto rows_of(const Point* /*type*/) {
    return std::tuple{NamedMember("x", &Point::x),
                      NamedMember("y", &Point::y)};
}

constexpr auto rows_of(const AttackState* /*type*/) {
    return std::tuple{NamedMember("target", &AttackState::target),
                      NamedMember("marches", &AttackState::marches),
                      NamedMember("is swinging", &AttackState::is_swinging),
                      NamedMember("goal", &AttackState::goal),
                      NamedMember("windup", &AttackState::windup),
                      NamedMember("cooldown", &AttackState::cooldown)};
}

constexpr auto rows_of(const Blow* /*type*/) {
    return std::tuple{NamedMember("lands at", &Blow::lands_at),
                      NamedMember("attacker", &Blow::attacker),
                      NamedMember("target", &Blow::target),
                      NamedMember("owner", &Blow::owner),
                      NamedMember("type", &Blow::type),
                      NamedMember("weapon", &Blow::weapon),
                      NamedMember("at", &Blow::at),
                      NamedMember("raw", &Blow::raw),
                      NamedMember("luck", &Blow::luck),
                      NamedMember("ambush", &Blow::ambush),
                      NamedMember("ambush damage", &Blow::ambush_damage),
                      NamedMember("is sure", &Blow::is_sure),
                      NamedMember("bounces", &Blow::bounces),
                      NamedMember("met", &Blow::met)};
}

constexpr auto rows_of(const RunningSpell* /*type*/) {
    return std::tuple{NamedMember("next tick", &RunningSpell::next),
                      NamedMember("cast", &RunningSpell::cast),
                      NamedMember("ability", &RunningSpell::ability),
                      NamedMember("rank", &RunningSpell::rank),
                      NamedMember("part", &RunningSpell::part),
                      NamedMember("caster", &RunningSpell::caster),
                      NamedMember("target", &RunningSpell::target),
                      NamedMember("owner", &RunningSpell::owner),
                      NamedMember("from", &RunningSpell::from),
                      NamedMember("at", &RunningSpell::at),
                      NamedMember("started at", &RunningSpell::started_at),
                      NamedMember("steps", &RunningSpell::steps),
                      NamedMember("left", &RunningSpell::left),
                      NamedMember("met", &RunningSpell::met)};
}

constexpr auto rows_of(const Fighting* /*type*/) {
    return std::tuple{NamedMember("seed", &Fighting::seed),
                      NamedMember("last cast", &Fighting::last_cast),
                      NamedMember("blows in flight", &Fighting::blows),
                      NamedMember("spells that are running", &Fighting::spells)};
}

constexpr auto rows_of(const SheetEntry* /*type*/) {
    return std::tuple{NamedMember("stat", &SheetEntry::stat),
                      NamedMember("amount", &SheetEntry::amount)};
}
// clang-format on

template <class Type>
concept Enum = std::is_enum_v<Type>;

template <class Struct>
concept HasRows = requires(const Struct* type) {
    rows_of(type);
};

/// Calls `visit(name, member pointer)` for each member.
template <HasRows Struct, class Visit>
void for_each_member(Visit visit) {
    constexpr auto rows = rows_of(static_cast<const Struct*>(nullptr));
    static_assert(std::tuple_size_v<decltype(rows)> == member_count<Struct>(),
                  "each member needs a row above");
    std::apply([&](const auto&... row) { (visit(row.name, row.member), ...); }, rows);
}

inline std::vector<SheetEntry> entries_of(const StatSheet& sheet) {
    std::vector<SheetEntry> entries;
    for (std::uint8_t stat = 0; Stat{stat} != Stat::none; ++stat) {
        if (sheet[Stat{stat}]) entries.push_back({Stat{stat}, sheet[Stat{stat}]});
    }
    return entries;
}

}  // namespace aurasim::extras_rows

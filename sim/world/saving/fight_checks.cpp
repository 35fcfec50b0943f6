#include "sim/world/saving/fight_checks.hpp"

#include "sim/base/error.hpp"
#include "sim/model/buffs.hpp"

namespace aurasim {
namespace {

void insist_on(bool holds, const char* otherwise) {
    if (!holds) throw InputError(otherwise);
}

template <class Part>
bool has_row_with(const Ruleset& rules, Rawcode alias, int rank) {
    const std::optional<AbilityCopy> copy = copy_at_rank(rules, alias, rank);
    return copy && copy->row->template has<Part>();
}

bool is_possible(const Beat& beat, Tick now) {
    return beat.next >= now && beat.period >= 1 && beat.kind <= DamageKind::poison && beat.seconds >= zero &&
           beat.early >= zero;
}

void check_buff(const Ruleset& rules, const TimedBuff& buff, Tick now) {
    const auto is_backed = [&](Statuses status, bool has_its_part) {
        return (buff.statuses & status) == 0 || has_its_part;
    };
    const std::optional<AbilityCopy> copy = copy_at_rank(rules, buff.ability, buff.rank);
    insist_on(
        (buff.statuses & ~status::all) == 0 && (buff.cast == 0 || copy) &&
            is_backed(status::retaliates, has_row_with<part::WhenStruck>(rules, buff.ability, buff.rank)) &&
            is_backed(status::transformed, has_row_with<part::ChangeForm>(rules, buff.ability, buff.rank)),
        "a timed buff has a status that its ability cannot give");
    insist_on(buff.changes_at == never ||
                  (copy && find_changing_buff(*copy->row) != nullptr && buff.first_tick <= now),
              "a timed buff cannot change as it says");
    insist_on(
        is_possible(buff.beat, now) && buff.doses.size() <= limits::poison_stacks &&
            std::ranges::all_of(buff.doses, [&](const Dose& dose) { return is_possible(dose.beat, now); }),
        "a timed buff has an impossible beat");
}

}  // namespace

void check_saved_fighting(const WorldState& state, const SavedGlobals& globals) {
    const Ruleset& rules = *state.rules;
    for (const Blow& blow : globals.fighting.blows) {
        insist_on(rules.unit(blow.type) != nullptr && blow.weapon < 2 &&
                      state.alliances.has_slot(blow.owner) && blow.at.in_world() && blow.raw >= zero &&
                      blow.bounces >= 0 && std::ranges::is_sorted(blow.met),
                  "a missile in it is impossible");
    }
    for (const RunningSpell& spell : globals.fighting.spells) {
        insist_on(
            has_row_with<part::Cast>(rules, spell.ability, spell.rank) &&
                spell.part < copy_at_rank(rules, spell.ability, spell.rank).value().row->outcomes.size() &&
                state.alliances.has_slot(spell.owner) && spell.from.in_world() && spell.at.in_world() &&
                spell.cast <= globals.fighting.last_cast && spell.started_at <= globals.tick &&
                std::ranges::is_sorted(spell.met),
            "a spell that is running in it is impossible");
    }
}

void check_saved_fighter(const WorldState& state, const SavedUnit& unit) {
    const UnitExtras& extras = unit.extras;
    for (const TimedBuff& buff : extras.timed) check_buff(*state.rules, buff, state.now);
    const AttackState& attack = extras.attack;
    insist_on(attack.goal.in_world() && attack.windup >= zero && attack.cooldown >= zero &&
                  attack.target != unit.id,
              "its attack is impossible");
    insist_on(extras.rebirth == Rebirth() ||
                  (unit.dead &&
                   has_row_with<part::OnDeath>(*state.rules, extras.rebirth.ability, extras.rebirth.rank)),
              "it waits for a rebirth that cannot come");
    insist_on(extras.corpse_until == 0 || unit.dead, "it is a corpse, and alive");
    insist_on(extras.channel == Channel() || state.rules->ability(extras.channel.ability) != nullptr,
              "it channels an unknown ability");
    insist_on(std::ranges::is_sorted(extras.streaks, {}, &Streak::ability) &&
                  std::ranges::all_of(extras.streaks,
                                      [](const Streak& streak) {
                                          return streak.failures >= 0 && streak.failures <= limits::level;
                                      }),
              "its rising chances are impossible");
}

}  // namespace aurasim

#include "sim/world/lifecycle/buff_art.hpp"

#include "sim/world/state/extras.hpp"

namespace aurasim {

UnitEffect effect_of(const Ruleset& rules, UnitId unit, const TimedBuff& buff) {
    return {buff.effect, unit, buff.code, rules.art_of_buff(buff.buff), Role::recipient};
}

UnitEffect effect_of(const Ruleset& rules, UnitId unit, const FlameEffect& flame) {
    return {flame.effect, unit, flame.code, rules.art_of_buff(flame.buff), Role::source};
}

EffectId spawn_effect(WorldState& state, UnitEffect effect) {
    if (effect.art == no_art) return 0;
    effect.effect = ++state.last_effect;
    ++state.extra_effects;
    state.events.emplace_back(event::EffectSpawn{effect});
    return effect.effect;
}

void destroy_effect(WorldState& state, const UnitEffect& effect) {
    if (effect.effect == 0) return;
    --state.extra_effects;
    state.events.emplace_back(event::EffectDestroy{effect});
}

void show_flame(WorldState& state, Slot slot, const AbilityCopy* flame) {
    const Ruleset& rules = *state.rules;
    const UnitId id = state.units.body(slot).id;
    const FlameEffect shown = extras_of(state, slot).flame;
    FlameEffect wanted;
    if (flame != nullptr && rules.art_of_buff(flame->numbers().buff) != no_art) {
        wanted = {.code = flame->row->code, .buff = flame->numbers().buff};
    }
    if (wanted.code == shown.code && rules.art_of_buff(wanted.buff) == rules.art_of_buff(shown.buff)) return;

    destroy_effect(state, effect_of(rules, id, shown));
    wanted.effect = spawn_effect(state, effect_of(rules, id, wanted));
    edit_extras(state, slot).flame = wanted;
    extras_changed(state, slot);
}

}  // namespace aurasim

#include "sim/world/queries/pictures.hpp"

#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {

void add_to_picture(const WorldState& state, Slot slot, Picture& picture) {
    const UnitId id = (picture.units.emplace_back() = state.summary(slot)).unit;
    for_each_lead(state, slot, [&](Lead lead) {
        if (const Aura& aura = state.rules->aura(lead.aura); aura.buff) {
            picture.buffs.emplace_back() = WorldState::describe(id, aura);
        }
    });
    for (const ShownEffect& effect : state.units.effects(slot)) {
        picture.effects.emplace_back() = state.describe(id, effect);
    }
    if (!state.units.body(slot).has_extras) return;

    const UnitExtras& extras = extras_of(state, slot);
    for (const TimedBuff& buff : extras.timed) {
        if (buff.buff) picture.buffs.push_back({id, buff.code, buff.buff});
    }
    for_each_extra_effect(*state.rules, id, extras,
                          [&](const UnitEffect& effect) { picture.effects.push_back(effect); });
}

Picture picture_of_all(const WorldState& state) {
    const UnitStore& units = state.units;
    Picture picture;
    const auto reserve = []<class Item>(std::vector<Item>& items, std::size_t count) {
        items.reserve(count);
        ask_for_huge_pages(items.data(), count * sizeof(Item));
    };
    reserve(picture.units, units.size());
    reserve(picture.effects, units.effect_count() + state.extra_effects);
    // More than most worlds need, but pages that are never written take no memory.
    reserve(picture.buffs, 4 * units.size());
    units.for_each([&](Slot slot) {
        constexpr std::uint32_t ahead = 16;
        const Slot coming = Slot::at(slot.bucket(), slot.index() + ahead);
        if (coming.index() < units.bucket(slot.bucket()).bodies.size()) {
            if (const Body& body = units.body(coming); body.walking()) prefetch(&state.walks[body.walk]);
            prefetch(units.effects(coming).data());
        }
        add_to_picture(state, slot, picture);
    });
    return picture;
}

}  // namespace aurasim

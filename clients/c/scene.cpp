#include "clients/c/scene.hpp"

#include "server/wire/observation.hpp"
#include "sim/base/overloaded.hpp"

namespace aurasim::c {
namespace {

aurasim_event blank_event(aurasim_event_kind kind, Tick tick, UnitId unit) {
    return {kind, tick, unit, 0, 0, 0, 0, 0, 0, 0, 0, "", "", "", ""};
}

aurasim_event typed_event(const Ruleset& rules, Tick tick, const Event& happened) {
    aurasim_event out = blank_event(AURASIM_RESET, tick, unit_of(happened));
    const auto set_buff = [&](aurasim_event_kind kind, const UnitBuff& buff) {
        out.kind = kind;
        out.id = buff.buff.value();
        out.family = buff.family.value();
        if (const Buff* row = rules.buff(buff.buff)) out.icon = row->icon.c_str();
    };
    const auto set_effect = [&](aurasim_event_kind kind, const UnitEffect& effect) {
        const Art& art = rules.art(effect.art);
        out.kind = kind;
        out.effect = effect.effect;
        out.family = effect.family.value();
        out.is_source = effect.role == Role::source ? 1 : 0;
        out.model = art.model.c_str();
        out.attach = art.attach.c_str();
        out.sound = art.sound.c_str();
    };
    std::visit(Overloaded{
                   [&](const event::UnitSpawn& unit) {
                       out.kind = AURASIM_UNIT_SPAWN;
                       out.owner = unit.owner;
                       out.id = unit.type.value();
                       out.is_scenery = unit.scenery ? 1 : 0;
                       out.x = in_game_units(unit.at.x);
                       out.y = in_game_units(unit.at.y);
                   },
                   [&](const event::UnitRemove& /*unit*/) { out.kind = AURASIM_UNIT_REMOVE; },
                   [&](const event::UnitDeath& /*unit*/) { out.kind = AURASIM_UNIT_DEATH; },
                   [&](const event::UnitRevive& /*unit*/) { out.kind = AURASIM_UNIT_REVIVE; },
                   [&](const event::OwnerChange& change) {
                       out.kind = AURASIM_UNIT_CHANGE;
                       out.owner = change.owner;
                       out.id = change.type.value();
                   },
                   [](const event::Combat& /*combat*/) {},
                   [&](const event::BuffAdd& buff) { set_buff(AURASIM_BUFF_ADD, buff); },
                   [&](const event::BuffRemove& buff) { set_buff(AURASIM_BUFF_REMOVE, buff); },
                   [&](const event::EffectSpawn& effect) { set_effect(AURASIM_EFFECT_SPAWN, effect); },
                   [&](const event::EffectDestroy& effect) { set_effect(AURASIM_EFFECT_DESTROY, effect); },
               },
               happened);
    return out;
}

}  // namespace

std::vector<aurasim_event>& Scene::catch_up(const World& world, const Feed& feed) {
    if (rules_ != world.rules()) {
        rules_ = world.rules();
        units_.clear();
        untold_ = {blank_event(AURASIM_RESET, feed.next_tick(), 0)};
        epoch_ = 0;
    }
    if (std::exchange(epoch_, feed.epoch()) != feed.epoch() || !feed.reaches_back_to(tick_)) {
        tick_ = feed.next_tick();
        compare(world);
    }
    for (; tick_ < feed.next_tick(); ++tick_) {
        for (const Event& happened : feed.content(tick_)->events) tell(happened);
    }
    return untold_;
}

void Scene::tell(Event happened) {
    Unit& unit = units_[unit_of(happened)];
    std::visit(Overloaded{
                   [&](const event::UnitSpawn& spawn) { unit.summary = spawn; },
                   [&](const event::UnitRemove& removed) { units_.erase(removed.unit); },
                   [&](const event::UnitDeath& /*death*/) { unit.summary.dead = true; },
                   [&](const event::UnitRevive& /*revival*/) { unit.summary.dead = false; },
                   [&](const event::OwnerChange& change) {
                       unit.summary.owner = change.owner;
                       if (change.type) unit.summary.type = change.type;
                   },
                   [](const event::Combat& /*not_in_a_feed*/) {},
                   [&](const event::BuffAdd& buff) { unit.buffs.push_back({buff}); },
                   [&](const event::BuffRemove& buff) {
                       const auto found = std::ranges::find(unit.buffs, UnitBuff(buff), &Buff::buff);
                       if (found != unit.buffs.end()) unit.buffs.erase(found);
                   },
                   [&](event::EffectSpawn& effect) {
                       const EffectId id = comparisons_ > 1 ? highest_effect_ + 1 : effect.effect;
                       highest_effect_ = std::max(highest_effect_, id);
                       unit.effects.push_back({effect, id});
                       effect.effect = id;
                   },
                   [&](event::EffectDestroy& effect) {
                       const auto found =
                           std::ranges::find(unit.effects, UnitEffect(effect), &Effect::effect);
                       if (found == unit.effects.end())
                           throw std::logic_error("an effect ended that was never shown");
                       effect.effect = found->told_as;
                       unit.effects.erase(found);
                   },
               },
               happened);
    untold_.push_back(typed_event(*rules_, tick_, happened));
}

void Scene::compare(const World& world) {
    ++comparisons_;
    // The events of the coming tick's commands will be in that tick's frame.
    Picture picture = world.picture();
    picture.undo(world.events());
    const std::vector<Event> added = find_what_is_new(picture);
    for (const Event& happened : find_what_is_gone()) tell(happened);
    for (const Event& happened : added) tell(happened);
}

/// It also marks all that stays as seen.
std::vector<Event> Scene::find_what_is_new(const Picture& picture) {
    std::vector<Event> added;
    for (const UnitSummary& now : picture.units) {
        const auto found = units_.find(now.unit);
        const UnitSummary was = found != units_.end() ? found->second.summary : UnitSummary{};
        // After a misprediction, another unit may have this id. So one of another type is told anew, with its
        // place.
        const bool stays = was.scenery || now.scenery ? was == now : was.type == now.type;
        if (!stays) added.emplace_back(event::UnitSpawn{now});
        if (stays) found->second.seen = comparisons_;
        if (stays && was.owner != now.owner)
            added.emplace_back(event::OwnerChange{now.unit, now.owner, was.owner});
        if (now.dead && !(stays && was.dead)) added.emplace_back(event::UnitDeath{now.unit});
        if (!now.dead && stays && was.dead) added.emplace_back(event::UnitRevive{now.unit});
    }
    // Finds an entry of the unit that matches and is not taken yet, and takes it.
    const auto take = [&]<class Entry>(UnitId unit, std::vector<Entry> Unit::*list, auto matches) -> Entry* {
        const auto found = units_.find(unit);
        if (found == units_.end() || found->second.seen != comparisons_) return nullptr;
        for (Entry& entry : found->second.*list) {
            if (entry.seen == comparisons_ || !matches(entry)) continue;
            entry.seen = comparisons_;
            return &entry;
        }
        return nullptr;
    };
    for (const UnitBuff& buff : picture.buffs) {
        if (take(buff.unit, &Unit::buffs, [&](const Buff& shown) { return shown.buff == buff; }) == nullptr)
            added.emplace_back(event::BuffAdd{buff});
    }
    for (const UnitEffect& effect : picture.effects) {
        Effect* same = take(effect.unit, &Unit::effects, [&](const Effect& shown) {
            return shown.effect.family == effect.family && shown.effect.art == effect.art &&
                   shown.effect.role == effect.role;
        });
        if (same != nullptr) same->effect = effect;
        if (same == nullptr) added.emplace_back(event::EffectSpawn{effect});
    }
    return added;
}

std::vector<Event> Scene::find_what_is_gone() const {
    std::vector<Event> gone;
    for (const auto& [id, unit] : units_) {
        for (const Effect& shown : unit.effects) {
            if (shown.seen != comparisons_) gone.emplace_back(event::EffectDestroy{shown.effect});
        }
        for (const Buff& shown : unit.buffs) {
            if (shown.seen != comparisons_) gone.emplace_back(event::BuffRemove{shown.buff});
        }
        if (unit.seen != comparisons_) gone.emplace_back(event::UnitRemove{unit.summary});
    }
    std::ranges::stable_sort(gone, {}, unit_of);
    return gone;
}

}  // namespace aurasim::c

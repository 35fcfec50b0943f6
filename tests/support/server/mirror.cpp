#include "tests/support/server/mirror.hpp"

#include <fmt/format.h>

#include "server/wire/packed.hpp"

namespace aurasim::test {

void Mirror::take(pb::Response response) {
    if (response.has_snapshot()) {
        const pb::Snapshot& piece = response.snapshot();
        if (!std::exchange(within_snapshot_, piece.more())) {
            units_.clear();
            next_tick_ = piece.tick();
            epoch_ = piece.epoch();
            ++snapshots_;
        }
        started_ = true;
        insist(piece.tick() == next_tick_, "the pieces of a snapshot name different ticks");
        for (const pb::UnitSpawn& unit : piece.units()) add(unit);
        for (const pb::BuffAdd& buff : piece.buffs()) add(buff);
        for (const pb::EffectSpawn& effect : piece.effects()) add(effect);
    } else if (response.has_frame()) {
        insist(is_whole() && response.frame().tick() == next_tick_++, "a frame is out of order");
        unpack_events(*response.mutable_frame());
        for (const pb::Event& event : response.frame().events()) take(event);
    } else if (response.has_view_change()) {
        insist(is_whole() && response.view_change().tick() == next_tick_, "a change of view is out of order");
        unpack_events(*response.mutable_view_change());
        for (const pb::Event& event : response.view_change().events()) take(event);
    }
}

Mirror::Known& Mirror::known(UnitId unit) {
    insist(units_.contains(unit), "an event is about an unknown unit");
    return units_[unit];
}

void Mirror::add(const pb::UnitSpawn& unit) {
    insist(units_.emplace(unit.unit(), Known{unit, {}, {}}).second, "a unit was told twice");
}

void Mirror::add(const pb::BuffAdd& buff) {
    insist(known(buff.unit()).buffs.emplace(buff.family() + buff.buff(), buff).second,
           "a buff was told twice");
}

void Mirror::add(const pb::EffectSpawn& effect) {
    insist(known(effect.unit()).effects.emplace(effect.effect(), effect).second, "an effect was told twice");
}

void Mirror::take(const pb::Event& event) {
    const auto set_dead = [&](UnitId id, bool dead) {
        insist(known(id).unit.dead() != dead, "a death or a revival was told twice");
        known(id).unit.set_dead(dead);
    };
    switch (event.kind_case()) {
        case pb::Event::kUnitSpawn: return add(event.unit_spawn());
        case pb::Event::kBuffAdd: return add(event.buff_add());
        case pb::Event::kEffectSpawn: return add(event.effect_spawn());
        case pb::Event::kUnitDeath: return set_dead(event.unit_death().unit(), true);
        case pb::Event::kUnitRevive: return set_dead(event.unit_revive().unit(), false);
        case pb::Event::kUnitChange:
            return known(event.unit_change().unit()).unit.set_owner(event.unit_change().owner());
        case pb::Event::kBuffRemove:
            return insist(
                known(event.buff_remove().unit())
                        .buffs.erase(event.buff_remove().family() + event.buff_remove().buff()) == 1,
                "an unknown buff went");
        case pb::Event::kEffectDestroy:
            return insist(
                known(event.effect_destroy().unit()).effects.erase(event.effect_destroy().effect()) == 1,
                "an unknown effect went");
        case pb::Event::kUnitRemove: {
            const Known& unit = known(event.unit_remove().unit());
            insist(unit.buffs.empty() && unit.effects.empty(), "a unit went before its buffs and effects");
            units_.erase(event.unit_remove().unit());
            return;
        }
        default: insist(false, "a frame holds something that is no event");
    }
}

std::set<std::string> Mirror::facts() const {
    std::set<std::string> lines;
    for (const auto& [id, each] : units_) {
        lines.insert(fmt::format("{} {} {} {} {}", id, each.unit.type(), each.unit.owner(),
                                 each.unit.scenery(), each.unit.dead()));
        for (const auto& [key, buff] : each.buffs) {
            lines.insert(fmt::format("{} {} {}", id, key, buff.icon()));
        }
        for (const auto& [key, effect] : each.effects) {
            lines.insert(fmt::format("{} {} {} {} {}", id, key, effect.family(),
                                     static_cast<int>(effect.role()),
                                     effect.model() + effect.attach() + effect.sound()));
        }
    }
    return lines;
}

std::set<std::string> Mirror::facts_of(const World& world, const UnitFilter& filter) {
    Picture picture = world.picture();
    picture.undo(world.events());
    Mirror mirror;
    pb::Event event;
    for (const UnitSummary& unit : picture.units) {
        to_proto(*world.rules(), event::UnitSpawn{unit}, event);
        if (filter.admits(unit)) mirror.take(event);
    }
    std::vector<Event> rest;
    rest.reserve(picture.buffs.size() + picture.effects.size());
    for (const UnitBuff& buff : picture.buffs) rest.emplace_back(event::BuffAdd{buff});
    for (const UnitEffect& effect : picture.effects) rest.emplace_back(event::EffectSpawn{effect});
    for (const Event& each : rest) {
        to_proto(*world.rules(), each, event);
        if (mirror.units_.contains(unit_of(each))) mirror.take(event);
    }
    return mirror.facts();
}

}  // namespace aurasim::test

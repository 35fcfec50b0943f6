#include "sim/world/systems/hashing.hpp"

#include "sim/base/overloaded.hpp"
#include "sim/world/systems/holdings.hpp"
#include "sim/world/systems/pools.hpp"

namespace aurasim {
namespace {

std::uint32_t owner_and_flags(const Body& body) {
    std::uint32_t bits = body.owner;
    for (const bool flag :
         {body.alive, body.hidden, body.invisible, body.invulnerable, body.on_blight, body.walking()}) {
        bits = bits << 1U | (flag ? 1U : 0U);
    }
    return bits;
}

/// What a tick's hash takes of a due unit. Auras that it holds show in its pools, its pace and the events.
Digest outline(const Core& core, const Body& body, Point at, Amount life, Amount mana) {
    return Digest(core.kit(body).hash).add(Digest::pair(body.id, owner_and_flags(body)), at, life, mana);
}

std::uint64_t hash_unit(const Core& core, Slot slot) {
    const Ruleset& rules = *core.rules;
    const Body& body = core.units.body(slot);
    const Details& details = core.units.details(slot);
    Digest digest = outline(core, body, core.position(body), life_of(core, slot), mana_of(core, slot));
    std::size_t held_count = 0;
    for_each_lead(core, slot, [&](Lead /*lead*/) { ++held_count; });
    digest.add(details.struck_at, details.still_since, body.fresh, held_count, details.effects.size);
    if (body.walking()) {
        const Walk& walk = core.walks[body.walk];
        digest.add(walk.path.origin(), walk.path.goal(), walk.travelled(core.moves));
    }
    for_each_held(core, slot, [&](const HeldAura& held) {
        digest.add(rules.aura(held.lead).ability, rules.aura(held.lead).rank, held.provider, held.amounts[0],
                   held.amounts[1]);
    });
    for (const ShownEffect& effect : core.units.effects(slot)) {
        digest.add(effect.id, core.family(effect.group), rules.group(effect.group).buff,
                   effect.role() == Role::source, rules.art_hash(effect.art));
    }
    return digest.value();
}

/// Units are summed, so their order in storage does not matter.
[[gnu::flatten]] std::uint64_t sum_outlines(const Core& core, const Shelf& shelf) {
    constexpr std::size_t block_size = 32;
    std::uint64_t sum = 0;
    std::array<Point, block_size> places;
    const auto walkers_from = [&](std::size_t first) {
        const std::span<const Body> bodies = part_of(std::span(shelf.bodies), first, block_size);
        return Picked<block_size>(bodies.size(),
                                  [&](std::size_t index) { return one_if(bodies[index].walking()); });
    };
    for (std::size_t first = 0; first < shelf.bodies.size(); first += block_size) {
        for (const std::size_t index : walkers_from(first + block_size)) {
            prefetch(&core.walks[shelf.bodies[first + block_size + index].walk]);
        }
        const std::span<const Body> bodies = part_of(std::span(shelf.bodies), first, block_size);
        std::ranges::transform(bodies, places.begin(), &Body::at);
        for (const std::size_t index : walkers_from(first)) {
            places[index] = core.walks[bodies[index].walk].position(core.moves);
        }
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            const Body& body = bodies[index];
            if (body.id == 0) continue;
            const Vitals& vitals = shelf.vitals[first + index];
            prefetch(&shelf.vitals[std::min(first + index + block_size, shelf.vitals.size() - 1)]);
            const Kit& kit = core.kit(body);
            sum += outline(core, body, places[index], level_of(core, vitals.life, vitals.since, kit.max_life),
                           level_of(core, vitals.mana, vitals.since, kit.max_mana))
                       .value();
        }
    }
    return sum;
}

void add_to_digest(Digest& digest, const Ruleset& rules, const Event& happened) {
    const std::uint64_t head = Digest::pair(static_cast<std::uint32_t>(happened.index()), unit_of(happened));
    std::visit(
        Overloaded{
            [&](const UnitSummary& unit) { digest.add(head, unit.type, unit.at, unit.owner, unit.scenery); },
            [&](const UnitBuff& buff) {
                digest.add(head, Digest::pair(buff.family.value(), buff.buff.value()));
            },
            [&](const UnitEffect& effect) {
                digest.add(head, effect.effect,
                           Digest::pair(effect.family.value(), effect.role == Role::source ? 1 : 0),
                           rules.art_hash(effect.art));
            },
            [&](const event::OwnerChange& change) { digest.add(head, change.owner); },
            [&](const event::UnitDeath& /*death*/) { digest.add(head); },
            [&](const event::UnitRevive& /*revival*/) { digest.add(head); },
        },
        happened);
}

}  // namespace

void add_to_digest(Digest& digest, const Command& command) {
    using namespace command;  // NOLINT(google-build-using-namespace)
    const auto add = [&](const auto&... fields) { digest.add(command.index(), fields...); };
    std::visit(Overloaded{
                   [&](const Spawn& it) {
                       add(it.unit, it.type, it.owner, it.at, it.level, it.life, it.mana, it.scenery);
                   },
                   [&](const Remove& it) { add(it.unit); },
                   [&](const Revive& it) { add(it.unit); },
                   [&](const Stop& it) { add(it.unit); },
                   [&](const Place& it) { add(it.unit, it.at); },
                   [&](const Move& it) { add(it.unit, it.goal); },
                   [&](const Set& it) {
                       add(it.unit, it.life, it.mana, it.level, it.owner, it.hidden, it.invisible,
                           it.invulnerable);
                   },
                   [&](const AddAbility& it) { add(it.unit, it.ability, it.rank); },
                   [&](const RemoveAbility& it) { add(it.unit, it.ability); },
                   [&](const Learn& it) { add(it.unit, it.ability); },
                   [&](const AddItem& it) { add(it.unit, it.item); },
                   [&](const RemoveItem& it) { add(it.unit, it.item); },
                   [&](const Damage& it) { add(it.unit, it.amount); },
                   [&](const Strike& it) { add(it.unit, it.target, it.damage); },
                   [&](const Ally& it) { add(it.player, it.other, it.allied); },
                   [&](const SetTime& it) { add(it.hour, it.frozen); },
                   [&](const Blight& it) { add(it.centre, it.radius, it.blighted); },
               },
               command);
}

std::uint64_t hash_tick(const Core& core) {
    const std::uint64_t units = sum_outlines(core, core.units.shelf(core.now % refresh_period));
    Digest digest = core.commands;
    for (const Event& happened : core.events) add_to_digest(digest, *core.rules, happened);
    return digest.add(core.now, core.day, units).value();
}

std::uint64_t hash_state(const Core& core) {
    std::uint64_t units = 0;
    core.units.for_each([&](Slot slot) { units += hash_unit(core, slot); });
    Digest digest;
    digest.add(core.now, core.highest_unit, core.last_effect, core.clock.hour, core.clock.tick,
               core.clock.frozen, units);
    for (const std::uint32_t allies : core.alliances.bits()) digest.add(allies);
    for (const BlightSpan& span : core.blight.spans()) digest.add(span.row, span.first, span.last);
    return digest.value();
}

}  // namespace aurasim

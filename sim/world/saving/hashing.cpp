#include "sim/world/saving/hashing.hpp"

#include <utility>
#include "sim/base/overloaded.hpp"
#include "sim/model/cadence.hpp"
#include "sim/world/extras_fields.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

std::uint32_t owner_and_flags(const Body& body) {
    // The first five flags lie in the opposite order in a Body, so a table turns them round.
    static constexpr auto turned = [] {
        std::array<std::uint8_t, 32> table{};
        for (unsigned flags = 0; flags < table.size(); ++flags) {
            for (unsigned bit = 0; bit < 5; ++bit)
                table.at(flags) |= static_cast<std::uint8_t>((flags >> bit & 1U) << (5 - bit));
        }
        return table;
    }();
    return std::uint32_t{body.owner} << 6U |
           turned[std::bit_cast<std::uint16_t>(static_cast<const BodyFlags&>(body)) % turned.size()] |
           one_if(body.walking());
}

/// What a tick's hash takes of a due unit. It leaves out the auras, because a wrong aura soon shows in the
/// unit's life, mana or place, or in the events.
Digest hash_essentials(const WorldState& state, const Body& body, Point at, Amount life, Amount mana) {
    return Digest(state.stats(body).loadout_hash)
        .add(Digest::pair(body.id, owner_and_flags(body)), at, life, mana);
}

std::uint64_t hash_unit(const WorldState& state, Slot slot) {
    const Ruleset& rules = *state.rules;
    const Body& body = state.units.body(slot);
    const Details& details = state.units.details(slot);
    Digest digest =
        hash_essentials(state, body, state.position(body), life_of(state, slot), mana_of(state, slot));
    std::size_t held_count = 0;
    for_each_lead(state, slot, [&](Lead /*lead*/) { ++held_count; });
    digest.add(details.last_acted_at, details.still_since, body.fresh, held_count, details.effects.size);
    if (body.walking()) {
        const Walk& walk = state.walks[body.walk];
        digest.add(walk.path.origin(), walk.path.goal(), walk.travelled(state.moves));
    }
    for_each_held(state, slot, [&](const HeldAura& held) {
        digest.add(rules.aura(held.lead).ability, rules.aura(held.lead).rank, held.provider, held.amounts[0],
                   held.amounts[1]);
        if (held.lingers_until != 0) digest.add(held.lingers_until);
    });
    for (const ShownEffect& effect : state.units.effects(slot)) {
        digest.add(effect.id, rules.group(effect.group).family->code, rules.group(effect.group).buff,
                   effect.role() == Role::source, rules.art_hash(effect.art));
    }
    if (body.has_extras || body.is_attacker) {
        for (const std::int64_t number : flatten_extras(extras_with_attack(state, slot))) digest.add(number);
    }
    return digest.value();
}

/// The units' hashes are added up, so their order in storage does not matter. It goes in blocks, and
/// prefetches the walks of the next block.
[[gnu::flatten]] std::uint64_t hash_bucket(const WorldState& state, const PhaseBucket& bucket) {
    constexpr std::size_t block_size = 32;
    std::uint64_t sum = 0;
    std::array<Point, block_size> places;
    std::array<Amount, block_size> lives;
    std::array<Amount, block_size> manas;
    const auto walkers_from = [&](std::size_t first) {
        const std::span<const Body> bodies = slice(std::span(bucket.bodies), first, block_size);
        return IndexFilter<block_size>(bodies.size(),
                                       [&](std::size_t index) { return one_if(bodies[index].walking()); });
    };
    IndexFilter<block_size> coming_walkers = walkers_from(0);
    for (std::size_t first = 0; first < bucket.bodies.size(); first += block_size) {
        const IndexFilter<block_size> walkers =
            std::exchange(coming_walkers, walkers_from(first + block_size));
        for (const std::size_t index : coming_walkers) {
            prefetch(&state.walks[bucket.bodies[first + block_size + index].walk]);
        }
        const std::span<const Body> bodies = slice(std::span(bucket.bodies), first, block_size);
        std::ranges::transform(bodies, places.begin(), &Body::at);
        for (const std::size_t index : walkers) {
            places[index] = state.walks[bodies[index].walk].position(state.moves);
        }
        // Two short loops overlap their work better than one long one.
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            if (bodies[index].id == 0) continue;
            const Vitals& vitals = bucket.vitals[first + index];
            prefetch(&bucket.vitals[std::min(first + index + block_size, bucket.vitals.size() - 1)]);
            prefetch(&bucket.bodies[std::min(first + index + 3 * block_size, bucket.bodies.size() - 1)]);
            const CachedStats& stats = state.stats(bodies[index]);
            lives[index] = current_value(state, vitals.life, vitals.since, stats.max_life);
            manas[index] = current_value(state, vitals.mana, vitals.since, stats.max_mana);
        }
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            if (bodies[index].id != 0)
                sum +=
                    hash_essentials(state, bodies[index], places[index], lives[index], manas[index]).value();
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
            [&](const event::OwnerChange& change) {
                digest.add(head, change.owner);
                if (change.type) digest.add(change.type);
            },
            [](const event::Combat& /*only_told_on_request*/) {},
            [&](const event::UnitDeath& /*death*/) { digest.add(head); },
            [&](const event::UnitRevive& /*revival*/) { digest.add(head); },
        },
        happened);
}

}  // namespace

void add_to_digest(Digest& digest, const Command& command) {
    using namespace command;  // NOLINT(google-build-using-namespace)
    const auto add = [&](const auto&... fields) { digest.add(command.index(), fields...); };
    std::visit(
        Overloaded{
            [&](const Spawn& it) {
                add(it.unit, it.type, it.owner, it.at, it.level, it.life, it.mana, it.scenery);
                if (it.lifetime) digest.add(*it.lifetime);
            },
            [&](const Remove& it) { add(it.unit); },
            [&](const Revive& it) { add(it.unit); },
            [&](const Stop& it) { add(it.unit); },
            [&](const Place& it) { add(it.unit, it.at); },
            [&](const Move& it) { add(it.unit, it.goal); },
            [&](const Set& it) {
                add(it.unit, it.life, it.mana, it.level, it.owner, it.hidden, it.invisible, it.invulnerable);
                if (it.lifetime) add(*it.lifetime);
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
            [&](const command::Research& it) { add(it.player, it.upgrade, it.level); },
            [&](const Cast& it) { add(it.unit, it.ability, it.target, it.at); },
            [&](const UseItem& it) { add(it.unit, it.item, it.target, it.at); },
            [&](const Toggle& it) { add(it.unit, it.ability, it.on); },
            [&](const Attack& it) { add(it.unit, it.target, it.target == 0 ? it.goal : Point()); },
            [&](const Seed& it) { add(it.value); },
            [&](const Handicap& it) { add(it.player, it.share); },
            [&](const Gain& it) { add(it.unit, it.life, it.mana, it.strength, it.agility, it.intelligence); },
            [](const EndScript& /*it*/) {},
        },
        command);
}

std::uint64_t hash_tick(const WorldState& state) {
    const std::uint64_t units = hash_bucket(state, state.units.bucket(refresh_phase(state.now)));
    Digest digest = state.commands;
    for (const Event& happened : state.events) add_to_digest(digest, *state.rules, happened);
    return digest.add(state.now, state.day, units).value();
}

std::uint64_t hash_state(const WorldState& state) {
    std::uint64_t units = 0;
    state.units.for_each([&](Slot slot) { units += hash_unit(state, slot); });
    Digest digest;
    digest.add(state.now, state.highest_unit, state.last_effect, state.clock.hour, state.clock.tick,
               state.clock.frozen, units);
    for (const std::uint32_t allies : state.alliances.bits()) digest.add(allies);
    for (const BlightSpan& span : state.blight.spans()) digest.add(span.row, span.first, span.last);
    for (std::size_t player = 0; player < state.research.size(); ++player) {
        for (const UpgradeLevel& each : state.research[player]) digest.add(player, each.upgrade, each.level);
    }
    for (std::size_t player = 0; player < state.handicaps.size(); ++player) {
        if (state.handicaps[player] != one) digest.add(player, state.handicaps[player]);
    }
    for (const std::int64_t number : flatten_fighting(state.fighting)) digest.add(number);
    return digest.value();
}

}  // namespace aurasim

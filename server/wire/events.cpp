#include "server/wire/events.hpp"

#include <fmt/format.h>

#include "sim/base/overloaded.hpp"

namespace aurasim {
namespace {

template <class Message>
void write_buff(const UnitBuff& buff, Message& message) {
    message.set_unit(buff.unit);
    message.set_family(buff.family.text());
    message.set_buff(buff.buff.text());
}

void write_combat(const event::Combat& it, pb::Event& message) {
    using What = event::Combat::What;
    const auto name = [&](auto* told) {
        told->set_source(it.source);
        told->set_unit(it.unit);
        told->set_ability(it.ability.text());
        return told;
    };
    if (it.what == What::cast) {
        name(message.mutable_cast());
        return;
    }
    pb::LifeEvent* told = name(it.what == What::hit    ? message.mutable_hit()
                               : it.what == What::heal ? message.mutable_heal()
                                                       : message.mutable_prevent());
    told->set_amount(it.amount.to_double());
    if (it.what == What::hit) told->set_kind(std::string(damage_kind_names.at(it.kind)));
    if (it.what == What::heal) told->set_kind(std::string(healing_kind_names.at(it.kind)));
}

}  // namespace

void to_proto(const UnitSummary& unit, pb::UnitSpawn& message) {
    message.set_unit(unit.unit);
    message.set_type(unit.type.text());
    message.set_owner(unit.owner);
    message.set_x(in_game_units(unit.at.x));
    message.set_y(in_game_units(unit.at.y));
    message.set_scenery(unit.scenery);
    if (unit.dead) message.set_dead(true);
    if (unit.by_filter) message.set_entered(true);
}

void to_proto(const Ruleset& rules, const UnitBuff& buff, pb::BuffAdd& message) {
    write_buff(buff, message);
    if (const Buff* row = rules.buff(buff.buff)) message.set_icon(row->icon);
}

void to_proto(const Ruleset& rules, const UnitEffect& effect, pb::EffectSpawn& message) {
    const Art& art = rules.art(effect.art);
    message.set_effect(effect.effect);
    message.set_unit(effect.unit);
    message.set_family(effect.family.text());
    message.set_role(effect.role == Role::source ? pb::ROLE_SOURCE : pb::ROLE_RECIPIENT);
    message.set_model(art.model);
    message.set_attach(art.attach);
    message.set_sound(art.sound);
}

void to_proto(const Ruleset& rules, const Event& happened, pb::Event& message) {
    message.clear_kind();
    std::visit(
        Overloaded{
            [&](const event::UnitSpawn& it) { to_proto(it, *message.mutable_unit_spawn()); },
            [&](const event::UnitRemove& it) {
                message.mutable_unit_remove()->set_unit(it.unit);
                if (it.by_filter) message.mutable_unit_remove()->set_left(true);
            },
            [&](const event::UnitDeath& it) { message.mutable_unit_death()->set_unit(it.unit); },
            [&](const event::UnitRevive& it) { message.mutable_unit_revive()->set_unit(it.unit); },
            [&](const event::OwnerChange& it) {
                message.mutable_unit_change()->set_unit(it.unit);
                message.mutable_unit_change()->set_owner(it.owner);
                if (it.type) message.mutable_unit_change()->set_type(it.type.text());
            },
            [&](const event::Combat& it) { write_combat(it, message); },
            [&](const event::BuffAdd& it) { to_proto(rules, it, *message.mutable_buff_add()); },
            [&](const event::BuffRemove& it) { write_buff(it, *message.mutable_buff_remove()); },
            [&](const event::EffectSpawn& it) { to_proto(rules, it, *message.mutable_effect_spawn()); },
            [&](const event::EffectDestroy& it) {
                message.mutable_effect_destroy()->set_effect(it.effect);
                message.mutable_effect_destroy()->set_unit(it.unit);
            },
        },
        happened);
}

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

}  // namespace aurasim

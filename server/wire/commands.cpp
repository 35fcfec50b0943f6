#include "server/wire/commands.hpp"

#include <fmt/format.h>

#include "sim/base/overloaded.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/words/unknown_ids.hpp"

namespace aurasim {
namespace {

/// Most spells ignore their point. So a bad one is passed on as a point outside the world, and only a spell
/// that uses it is rejected.
template <class Message>
Point point_of_spell(const Message& message) {
    constexpr std::int32_t outside = std::numeric_limits<std::int32_t>::max();
    return to_point(message.x(), message.y()).value_or(Point{outside, outside});
}

/// Converts fields, and keeps the first reason why one could not be.
class FieldReader {
public:
    explicit FieldReader(const Ruleset& rules) : rules_(rules) {}

    Amount amount(double value, std::string_view field) {
        const auto fixed = Amount::from_double(value);
        if (!fixed) {
            fail(fmt::format("{} is {}; it must be a number of at most {}", field, value, limits::amount));
        }
        // A tiny negative must still be refused where negatives are.
        return fixed && !*fixed && value < 0 ? Amount::millionths(-1) : fixed.value_or(zero);
    }

    std::optional<Amount> amount_if(bool given, double value, std::string_view field) {
        return given ? std::optional(amount(value, field)) : std::nullopt;
    }

    /// Any radius is allowed: a greater one than the world's reaches no further.
    Amount radius(double value) {
        return amount(std::isfinite(value) ? std::min<double>(value, limits::amount) : value, "radius");
    }

    template <class Message>
    Point point(const Message& message) {
        const std::optional<Point> at = to_point(message.x(), message.y());
        if (!at) fail(outside_the_world(message.x(), message.y()));
        return at.value_or(Point());
    }

    Rawcode id(const std::string& text, IdKind kind) {
        const auto code = Rawcode::from_text(text);
        if (!code) fail(unknown_id(rules_, kind, text));
        return code.value_or(Rawcode());
    }

    void fail(std::string reason) {
        if (failure_.empty()) failure_ = std::move(reason);
    }
    std::string& failure() { return failure_; }

private:
    const Ruleset& rules_;
    std::string failure_;
};

template <class Value>
std::optional<Value> value_if(bool given, Value value) {
    return given ? std::optional(value) : std::nullopt;
}

command::Spawn read_spawn(const pb::Spawn& it, FieldReader& read) {
    return {it.unit(),
            read.id(it.type(), IdKind::unit),
            it.owner(),
            read.point(it),
            it.has_level() ? it.level() : 1,
            read.amount_if(it.has_life(), it.life(), "life"),
            read.amount_if(it.has_mana(), it.mana(), "mana"),
            it.scenery(),
            read.amount_if(it.has_lifetime(), it.lifetime(), "lifetime")};
}

command::Set read_set(const pb::Set& it, FieldReader& read) {
    return {it.unit(),
            read.amount_if(it.has_life(), it.life(), "life"),
            read.amount_if(it.has_mana(), it.mana(), "mana"),
            value_if(it.has_level(), it.level()),
            value_if(it.has_owner(), it.owner()),
            value_if(it.has_hidden(), it.hidden()),
            value_if(it.has_invisible(), it.invisible()),
            value_if(it.has_invulnerable(), it.invulnerable()),
            read.amount_if(it.has_lifetime(), it.lifetime(), "lifetime")};
}

command::Gain read_gain(const pb::Gain& it, FieldReader& read) {
    return {it.unit(),
            read.amount(it.life(), "life"),
            read.amount(it.mana(), "mana"),
            read.amount(it.strength(), "strength"),
            read.amount(it.agility(), "agility"),
            read.amount(it.intelligence(), "intelligence")};
}

/// `line` is a pb::Line or a pb::Command.
template <class Message>
Command read_command(const Message& line, FieldReader& read) {
    using namespace command;  // NOLINT(google-build-using-namespace)
    const auto ability = [&](const auto& it) { return read.id(it.ability(), IdKind::ability); };
    const auto item = [&](const auto& it) { return read.id(it.item(), IdKind::item); };
    switch (line.kind_case()) {
        case Message::kSpawn: return read_spawn(line.spawn(), read);
        case Message::kRemove: return Remove{line.remove().unit()};
        case Message::kRevive: return Revive{line.revive().unit()};
        case Message::kStop: return Stop{line.stop().unit()};
        case Message::kPlace: return Place{line.place().unit(), read.point(line.place())};
        case Message::kMove: return Move{line.move().unit(), read.point(line.move())};
        case Message::kSet: return read_set(line.set(), read);
        case Message::kAddAbility:
            return AddAbility{line.add_ability().unit(), ability(line.add_ability()),
                              line.add_ability().has_rank() ? line.add_ability().rank() : 1};
        case Message::kRemoveAbility:
            return RemoveAbility{line.remove_ability().unit(), ability(line.remove_ability())};
        case Message::kLearn: return Learn{line.learn().unit(), ability(line.learn())};
        case Message::kAddItem: return AddItem{line.add_item().unit(), item(line.add_item())};
        case Message::kRemoveItem: return RemoveItem{line.remove_item().unit(), item(line.remove_item())};
        case Message::kDamage:
            return Damage{line.damage().unit(), read.amount(line.damage().amount(), "amount")};
        case Message::kStrike:
            return Strike{line.strike().unit(), line.strike().target(),
                          read.amount(line.strike().damage(), "damage")};
        case Message::kAlly: return Ally{line.ally().player(), line.ally().other(), line.ally().allied()};
        case Message::kSetTime:
            return SetTime{read.amount(line.set_time().hour(), "hour"), line.set_time().frozen()};
        case Message::kBlight:
            return Blight{read.point(line.blight()), read.radius(line.blight().radius()),
                          line.blight().blighted()};
        case Message::kResearch:
            return command::Research{line.research().player(),
                                     read.id(line.research().upgrade(), IdKind::upgrade),
                                     line.research().has_level() ? line.research().level() : 1};
        case Message::kCast:
            return Cast{line.cast().unit(), ability(line.cast()), line.cast().target(),
                        point_of_spell(line.cast())};
        case Message::kUseItem:
            return UseItem{line.use_item().unit(), item(line.use_item()), line.use_item().target(),
                           point_of_spell(line.use_item())};
        case Message::kToggle:
            return Toggle{line.toggle().unit(), ability(line.toggle()), line.toggle().on()};
        case Message::kAttack:
            return Attack{line.attack().unit(), line.attack().target(),
                          line.attack().target() == 0 ? read.point(line.attack()) : Point()};
        case Message::kSeed: return Seed{line.seed().value()};
        case Message::kHandicap:
            return Handicap{line.handicap().player(), line.handicap().has_share()
                                                          ? read.amount(line.handicap().share(), "share")
                                                          : one};
        case Message::kGain: return read_gain(line.gain(), read);
        case Message::kEndScript: return EndScript();
        default: read.fail("it holds no command that this version knows"); return {};
    }
}

template <class Message>
Message& write_point(Message& message, Point at) {
    message.set_x(to_amount(at.x).to_double());
    message.set_y(to_amount(at.y).to_double());
    return message;
}

template <class Message, class Fields>
Message& write_unit_and_pools(Message& message, const Fields& it) {
    message.set_unit(it.unit);
    if (it.life) message.set_life(it.life->to_double());
    if (it.mana) message.set_mana(it.mana->to_double());
    return message;
}

void write(const command::Spawn& it, pb::Spawn& spawn) {
    write_point(write_unit_and_pools(spawn, it), it.at);
    spawn.set_type(it.type.text());
    spawn.set_owner(it.owner);
    spawn.set_scenery(it.scenery);
    if (it.level != 1) spawn.set_level(it.level);
    if (it.lifetime) spawn.set_lifetime(it.lifetime->to_double());
}

void write(const command::Set& it, pb::Set& set) {
    write_unit_and_pools(set, it);
    if (it.level) set.set_level(*it.level);
    if (it.owner) set.set_owner(*it.owner);
    if (it.hidden) set.set_hidden(*it.hidden);
    if (it.invisible) set.set_invisible(*it.invisible);
    if (it.invulnerable) set.set_invulnerable(*it.invulnerable);
    if (it.lifetime) set.set_lifetime(it.lifetime->to_double());
}

void write(const command::Gain& it, pb::Gain& gain) {
    gain.set_unit(it.unit);
    gain.set_life(it.life.to_double());
    gain.set_mana(it.mana.to_double());
    gain.set_strength(it.strength.to_double());
    gain.set_agility(it.agility.to_double());
    gain.set_intelligence(it.intelligence.to_double());
}

template <class Message>
std::variant<Command, std::string> convert(const Message& message, const Ruleset& rules) {
    FieldReader read(rules);
    const Command command = read_command(message, read);
    if (!read.failure().empty()) return std::move(read.failure());
    return command;
}

}  // namespace

std::variant<Command, std::string> to_command(const pb::Line& line, const Ruleset& rules) {
    return convert(line, rules);
}

std::variant<Command, std::string> to_command(const pb::Command& command, const Ruleset& rules) {
    return convert(command, rules);
}

std::string outside_the_world(double x, double y) {
    return fmt::format("({}, {}) is outside the world, which ends at {} each way", x, y, limits::coordinate);
}

bool can_add_a_unit(const Command& command, const Ruleset& rules) {
    const auto summons = [&](Rawcode alias) {
        const Ability* ability = rules.ability(alias);
        return ability != nullptr && code_has<part::Summon>(ability->code);
    };
    if (const auto* cast = std::get_if<command::Cast>(&command)) return summons(cast->ability);
    const auto* use = std::get_if<command::UseItem>(&command);
    if (use == nullptr) return std::holds_alternative<command::Spawn>(command);
    const Item* item = rules.item(use->item);
    return item != nullptr && std::ranges::any_of(item->abilities, summons);
}

void to_line(const Command& command, pb::Line& line) {
    using namespace command;  // NOLINT(google-build-using-namespace)
    const auto about = [](auto* message, const auto& it) -> auto& {
        message->set_unit(it.unit);
        return *message;
    };
    line.clear_kind();
    std::visit(
        Overloaded{
            [&](const Spawn& it) { write(it, *line.mutable_spawn()); },
            [&](const Remove& it) { about(line.mutable_remove(), it); },
            [&](const Revive& it) { about(line.mutable_revive(), it); },
            [&](const Stop& it) { about(line.mutable_stop(), it); },
            [&](const Place& it) { write_point(about(line.mutable_place(), it), it.at); },
            [&](const Move& it) { write_point(about(line.mutable_move(), it), it.goal); },
            [&](const Set& it) { write(it, *line.mutable_set()); },
            [&](const AddAbility& it) {
                about(line.mutable_add_ability(), it).set_ability(it.ability.text());
                if (it.rank != 1) line.mutable_add_ability()->set_rank(it.rank);
            },
            [&](const RemoveAbility& it) {
                about(line.mutable_remove_ability(), it).set_ability(it.ability.text());
            },
            [&](const Learn& it) { about(line.mutable_learn(), it).set_ability(it.ability.text()); },
            [&](const AddItem& it) { about(line.mutable_add_item(), it).set_item(it.item.text()); },
            [&](const RemoveItem& it) { about(line.mutable_remove_item(), it).set_item(it.item.text()); },
            [&](const Damage& it) { about(line.mutable_damage(), it).set_amount(it.amount.to_double()); },
            [&](const Strike& it) {
                about(line.mutable_strike(), it).set_target(it.target);
                line.mutable_strike()->set_damage(it.damage.to_double());
            },
            [&](const Ally& it) {
                line.mutable_ally()->set_player(it.player);
                line.mutable_ally()->set_other(it.other);
                line.mutable_ally()->set_allied(it.allied);
            },
            [&](const SetTime& it) {
                line.mutable_set_time()->set_hour(it.hour.to_double());
                line.mutable_set_time()->set_frozen(it.frozen);
            },
            [&](const Blight& it) {
                write_point(*line.mutable_blight(), it.centre).set_radius(it.radius.to_double());
                line.mutable_blight()->set_blighted(it.blighted);
            },
            [&](const command::Research& it) {
                line.mutable_research()->set_player(it.player);
                line.mutable_research()->set_upgrade(it.upgrade.text());
                if (it.level != 1) line.mutable_research()->set_level(it.level);
            },
            [&](const Cast& it) {
                write_point(about(line.mutable_cast(), it), it.at).set_target(it.target);
                line.mutable_cast()->set_ability(it.ability.text());
            },
            [&](const UseItem& it) {
                write_point(about(line.mutable_use_item(), it), it.at).set_target(it.target);
                line.mutable_use_item()->set_item(it.item.text());
            },
            [&](const Toggle& it) {
                about(line.mutable_toggle(), it).set_ability(it.ability.text());
                line.mutable_toggle()->set_on(it.on);
            },
            [&](const Attack& it) {
                write_point(about(line.mutable_attack(), it), it.goal).set_target(it.target);
            },
            [&](const Seed& it) { line.mutable_seed()->set_value(it.value); },
            [&](const Handicap& it) {
                line.mutable_handicap()->set_player(it.player);
                line.mutable_handicap()->set_share(it.share.to_double());
            },
            [&](const Gain& it) { write(it, *line.mutable_gain()); },
            [&](const EndScript& /*it*/) { line.mutable_end_script(); },
        },
        command);
}

}  // namespace aurasim

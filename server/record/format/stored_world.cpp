#include "server/record/format/stored_world.hpp"

#include "server/record/format/stored_rules.hpp"
#include "sim/base/error.hpp"
#include "sim/world/extras_fields.hpp"

namespace aurasim {
namespace {

using Units = pb::file::Units;

enum Flag : std::uint32_t {
    scenery = 1,
    dead = 2,
    hidden = 4,
    invisible = 8,
    invulnerable = 16,
    on_blight = 32,
    fresh = 64,
    has_order = 128,
    has_extras = 256,
    has_gains = 512,
};

constexpr auto flag_members = std::to_array<std::pair<Flag, bool SavedUnit::*>>({
    {dead, &SavedUnit::dead},
    {hidden, &SavedUnit::hidden},
    {invisible, &SavedUnit::invisible},
    {invulnerable, &SavedUnit::invulnerable},
    {on_blight, &SavedUnit::on_blight},
    {fresh, &SavedUnit::fresh},
});

void store_blight(std::span<const BlightSpan> spans, google::protobuf::RepeatedField<std::int32_t>& numbers) {
    for (const BlightSpan& span : spans) {
        for (const std::int32_t number : {span.row, span.first, span.last}) numbers.Add(number);
    }
}

void load_blight(const google::protobuf::RepeatedField<std::int32_t>& numbers,
                 std::vector<BlightSpan>& spans) {
    for (int index = 0; index + 2 < numbers.size(); index += 3) {
        spans.push_back({numbers[index], numbers[index + 1], numbers[index + 2]});
    }
}

/// All but the blight.
void store_globals(const World& world, const SavedGlobals& globals, pb::file::Globals& stored) {
    stored.set_tick(globals.tick);
    stored.set_highest_unit(globals.highest_unit);
    stored.set_last_effect(globals.last_effect);
    stored.set_clock_hour(globals.clock.hour.raw());
    stored.set_clock_tick(globals.clock.tick);
    stored.set_clock_frozen(globals.clock.frozen);
    for (const std::uint32_t bits : globals.allies) stored.add_allies(bits);
    for (const SavedResearch& research : globals.research) {
        pb::file::Globals::Research& entry = *stored.add_research();
        entry.set_player(research.player);
        entry.set_upgrade(research.upgrade.value());
        entry.set_level(research.level);
    }
    for (const Art& art : world.rules()->arts()) to_proto(art, *stored.add_arts());
    for (const std::int64_t number : flatten_fighting(globals.fighting)) stored.add_fighting(number);
    for (const Amount share : globals.handicaps) stored.add_handicaps(share.raw());
    stored.set_script_has_run(globals.script.has_run);
    stored.set_script_froze_clock(globals.script.froze_clock);
    stored.mutable_script_hid()->Add(globals.script.hidden.begin(), globals.script.hidden.end());
    stored.set_state_hash(world.state_hash());
}

void store_lists(const Ruleset& rules, const SavedUnit& unit, Units& columns) {
    columns.add_ability_count(static_cast<std::uint32_t>(unit.loadout.abilities.size()));
    for (const OwnedAbility& owned : unit.loadout.abilities) {
        columns.add_ability(owned.ability.value());
        columns.add_ability_rank(owned.rank);
    }
    columns.add_item_count(static_cast<std::uint32_t>(unit.loadout.items.size()));
    for (const Rawcode item : unit.loadout.items) columns.add_item(item.value());
    columns.add_aura_count(static_cast<std::uint32_t>(unit.auras.size()));
    for (const HeldAura& held : unit.auras) {
        columns.add_aura_ability(rules.aura(held.lead).ability.value());
        columns.add_aura_rank(rules.aura(held.lead).rank);
        columns.add_aura_provider(held.provider);
        if (rules.switches().auras_linger()) columns.add_aura_lingers_until(held.lingers_until);
        for (const Amount amount : held.amounts) columns.add_aura_amounts(amount.raw());
    }
    columns.add_effect_count(static_cast<std::uint32_t>(unit.effects.size()));
    for (const ShownEffect& effect : unit.effects) {
        columns.add_effect_id(effect.id);
        columns.add_effect_family(rules.group(effect.group).family->code.value());
        columns.add_effect_buff(rules.group(effect.group).buff.value());
        columns.add_effect_is_recipient(effect.role() == Role::recipient);
        columns.add_effect_art(effect.art);
    }
}

void store_unit(const Ruleset& rules, const SavedUnit& unit, UnitId last_id, Units& columns) {
    std::uint32_t flags = (unit.loadout.scenery ? scenery : 0U) | (unit.order ? has_order : 0U);
    for (const auto& [flag, member] : flag_members) flags |= unit.*member ? flag : 0U;
    if (const std::vector<std::int64_t> extras = flatten_extras(unit.extras); !extras.empty()) {
        flags |= has_extras;
        columns.add_extras_count(static_cast<std::uint32_t>(extras.size()));
        columns.mutable_extras()->Add(extras.begin(), extras.end());
    }
    if (const Gains& gains = unit.loadout.gains; gains != Gains()) {
        flags |= has_gains;
        for (const Amount amount :
             {gains.life, gains.strength, gains.agility, gains.intelligence, gains.mana})
            columns.add_gains(amount.raw());
    }
    columns.add_id_step(unit.id - last_id);
    columns.add_type(unit.loadout.type.value());
    columns.add_flags(flags);
    columns.add_owner(unit.owner);
    columns.add_level(unit.loadout.level);
    columns.add_x(unit.at.x);
    columns.add_y(unit.at.y);
    columns.add_life(unit.life.raw());
    columns.add_mana(unit.mana.raw());
    columns.add_struck_at(unit.struck_at);
    columns.add_still_since(unit.still_since);
    if (unit.order) {
        columns.add_goal_x(unit.order->goal.x);
        columns.add_goal_y(unit.order->goal.y);
        columns.add_travelled(unit.order->travelled.raw());
    }
    store_lists(rules, unit, columns);
}

/// Walks the columns of one piece, a unit at a time.
class ColumnReader {
public:
    ColumnReader(const Ruleset& rules, const Units& columns, std::span<const ArtId> arts)
        : rules_(rules), in_(columns), arts_(arts) {}

    /// Returns false when there is no unit left.
    bool read(SavedUnit& unit) {
        if (row_ == in_.id_step_size()) return false;
        const std::uint32_t flags = at(in_.flags(), row_);
        for (const auto& [flag, member] : flag_members) unit.*member = (flags & flag) != 0;
        unit.id = last_id_ += in_.id_step(row_);
        unit.loadout.type = Rawcode(at(in_.type(), row_));
        unit.loadout.scenery = (flags & scenery) != 0;
        unit.loadout.level = at(in_.level(), row_);
        const auto gain = [&] {
            return (flags & has_gains) != 0 ? stored_amount(at(in_.gains(), gain_++)) : zero;
        };
        unit.loadout.gains = {gain(), gain(), gain(), gain(), gain()};
        unit.owner = at(in_.owner(), row_);
        unit.at = {at(in_.x(), row_), at(in_.y(), row_)};
        unit.life = stored_amount(at(in_.life(), row_));
        unit.mana = stored_amount(at(in_.mana(), row_));
        unit.struck_at = at(in_.struck_at(), row_);
        unit.still_since = at(in_.still_since(), row_);
        unit.order.reset();
        if ((flags & has_order) != 0) {
            unit.order = {{at(in_.goal_x(), order_), at(in_.goal_y(), order_)},
                          stored_amount(at(in_.travelled(), order_))};
            ++order_;
        }
        read_list(in_.ability_count(), ability_, unit.loadout.abilities, [&](int index) {
            return OwnedAbility{Rawcode(at(in_.ability(), index)), at(in_.ability_rank(), index)};
        });
        read_list(in_.item_count(), item_, unit.loadout.items,
                  [&](int index) { return Rawcode(at(in_.item(), index)); });
        read_list(in_.aura_count(), aura_, unit.auras, [&](int index) { return aura(index); });
        read_list(in_.effect_count(), effect_, unit.effects, [&](int index) { return effect(index); });
        unit.extras = (flags & has_extras) != 0 ? read_extras() : UnitExtras();
        ++row_;
        return true;
    }

private:
    template <class Value>
    static Value at(const google::protobuf::RepeatedField<Value>& column, int index) {
        if (index >= column.size()) throw InputError("its columns are of uneven length");
        return column[index];
    }

    template <class Counts, class Item, class Read>
    void read_list(const Counts& counts, int& next, std::vector<Item>& items, Read read_item) {
        items.clear();
        for (std::uint32_t left = at(counts, row_); left != 0; --left) items.push_back(read_item(next++));
    }

    UnitExtras read_extras() {
        std::vector<std::int64_t> numbers;
        for (std::uint32_t left = at(in_.extras_count(), with_extras_++); left != 0; --left) {
            numbers.push_back(at(in_.extras(), extra_++));
        }
        return unflatten_extras(numbers);
    }

    [[nodiscard]] HeldAura aura(int index) const {
        const auto lead =
            rules_.find_aura(Rawcode(at(in_.aura_ability(), index)), at(in_.aura_rank(), index));
        if (!lead) throw InputError("a unit holds an aura that its rules lack");
        return {*lead,
                at(in_.aura_provider(), index),
                {stored_amount(at(in_.aura_amounts(), 2 * index)),
                 stored_amount(at(in_.aura_amounts(), 2 * index + 1))},
                rules_.switches().auras_linger() ? at(in_.aura_lingers_until(), index) : 0};
    }

    [[nodiscard]] ShownEffect effect(int index) const {
        const auto group =
            rules_.find_group(Rawcode(at(in_.effect_family(), index)), Rawcode(at(in_.effect_buff(), index)));
        const std::uint32_t art = at(in_.effect_art(), index);
        if (!group || art >= arts_.size()) throw InputError("a unit shows an effect that its rules lack");
        return ShownEffect::in_slot(*group,
                                    at(in_.effect_is_recipient(), index) ? Role::recipient : Role::source,
                                    arts_[art], at(in_.effect_id(), index));
    }

    const Ruleset& rules_;
    const Units& in_;
    std::span<const ArtId> arts_;
    UnitId last_id_ = 0;
    // The next entry of each group of columns.
    int row_ = 0;
    int order_ = 0;
    int ability_ = 0;
    int item_ = 0;
    int aura_ = 0;
    int effect_ = 0;
    int with_extras_ = 0;
    int extra_ = 0;
    int gain_ = 0;
};

}  // namespace

void store_world(const World& world, const std::function<void(const pb::file::Keyframe&, bool)>& emit) {
    constexpr int entries_in_a_piece = 50'000;
    constexpr std::size_t spans_in_a_piece = 250'000;
    const SavedGlobals globals = world.save_globals();
    pb::file::Keyframe piece;
    std::span<const BlightSpan> blight = globals.blight;
    for (; blight.size() > spans_in_a_piece; blight = blight.subspan(spans_in_a_piece)) {
        store_blight(blight.first(spans_in_a_piece), *piece.mutable_blight());
        emit(piece, true);
        piece.clear_blight();
    }
    store_globals(world, globals, *piece.mutable_globals());
    store_blight(blight, *piece.mutable_globals()->mutable_blight());
    Units& columns = *piece.mutable_units();
    UnitId last_id = 0;
    world.save_units([&](const SavedUnit& unit) {
        if (columns.id_step_size() + columns.ability_size() + columns.aura_ability_size() +
                columns.effect_id_size() + columns.extras_size() >=
            entries_in_a_piece) {
            emit(piece, true);
            piece.clear_globals();
            columns.Clear();
            last_id = 0;
        }
        store_unit(*world.rules(), unit, std::exchange(last_id, unit.id), columns);
    });
    emit(piece, false);
}

void WorldLoader::start(const pb::file::Globals& stored) {
    SavedGlobals globals{stored.tick(),
                         stored.highest_unit(),
                         stored.last_effect(),
                         {stored_amount(stored.clock_hour()), stored.clock_tick(), stored.clock_frozen()},
                         {stored.allies().begin(), stored.allies().end()},
                         std::move(blight_)};
    load_blight(stored.blight(), globals.blight);
    for (const std::int64_t share : stored.handicaps()) globals.handicaps.push_back(stored_amount(share));
    globals.script = {stored.script_has_run(),
                      stored.script_froze_clock(),
                      {stored.script_hid().begin(), stored.script_hid().end()}};
    globals.fighting =
        unflatten_fighting({stored.fighting().data(), static_cast<std::size_t>(stored.fighting_size())});
    for (const pb::file::Globals::Research& research : stored.research()) {
        globals.research.push_back({research.player(), Rawcode(research.upgrade()), research.level()});
    }
    for (const pb::file::Art& art : stored.arts()) {
        arts_.push_back(rules_->find_art(from_proto(art)).value_or(no_art));
    }
    state_hash_ = stored.state_hash();
    world_.emplace(rules_, globals);
}

void WorldLoader::add(const pb::file::Keyframe& piece) {
    if (!world_ && !piece.blight().empty()) return load_blight(piece.blight(), blight_);
    if (piece.has_globals() == world_.has_value()) {
        throw InputError("the pieces of a keyframe are out of order");
    }
    if (!world_) start(piece.globals());
    ColumnReader reader(*rules_, piece.units(), arts_);
    for (SavedUnit unit; reader.read(unit);) world_->restore(unit);
}

World WorldLoader::finish(bool check_hash) && {
    if (!world_) throw InputError("it holds no world");
    world_->finish_restoring();
    if (check_hash && world_->state_hash() != state_hash_) {
        throw InputError("its world does not have the hash that was stored with it");
    }
    return std::move(*world_);
}

}  // namespace aurasim

#include "server/wire/packed.hpp"

#include <numeric>
#include <utility>

#include "server/wire/events.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/error.hpp"
#include "sim/base/overloaded.hpp"

namespace aurasim {
namespace {

/// Identifies a shape. The first word holds the event's kind and its small fields, the second two 32-bit
/// values such as rawcodes.
using ShapeKey = std::pair<std::uint64_t, std::uint64_t>;

/// Gives each shape a number, in the order in which they are met. It is looked up once for every event, so it
/// is a flat hash table, kept at most a sixteenth full so that the first probe nearly always hits.
class ShapeTable {
public:
    /// Returns the shape's number, and whether the shape is new.
    std::pair<std::uint32_t, bool> number(ShapeKey key) {
        const Cell& cell = find(key);
        return cell.number != unused ? std::pair(cell.number, false) : std::pair(add(key), true);
    }

private:
    [[gnu::noinline]] std::uint32_t add(ShapeKey key) {
        Cell& cell = find(key);
        cell = {key, size_++};
        if (std::size_t{size_} * 16 > cells_.size()) {
            for (const Cell& old : std::exchange(cells_, std::vector<Cell>(cells_.size() * 4))) {
                if (old.number != unused) find(old.key) = old;
            }
        }
        return size_ - 1;
    }

    static constexpr std::uint32_t unused = ~0U;
    struct Cell {
        ShapeKey key;
        std::uint32_t number = unused;
    };

    Cell& find(ShapeKey key) {
        constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
        for (std::uint64_t at = ((key.first * golden + key.second) * golden) >> 40U;; ++at) {
            Cell& cell = cells_[at & (cells_.size() - 1)];
            if (cell.number == unused || cell.key == key) return cell;
        }
    }

    std::vector<Cell> cells_ = std::vector<Cell>(64);
    std::uint32_t size_ = 0;
};

/// Null unless the event is a hit, a heal or a prevent.
pb::LifeEvent* life_event_of(pb::Event& event) {
    if (event.has_hit()) return event.mutable_hit();
    if (event.has_heal()) return event.mutable_heal();
    return event.has_prevent() ? event.mutable_prevent() : nullptr;
}

/// What an event has that is not in its shape.
struct ColumnValues {
    UnitId unit = 0;
    EffectId effect = 0;
    Point at{};
    UnitId source = 0;
    double amount = 0;
};

/// Sets the fields that travel in columns and not in the shape.
void fill(pb::Event& event, const ColumnValues& values) {
    const auto [unit, effect, at, source, amount] = values;
    if (pb::LifeEvent* told = life_event_of(event)) {
        told->set_source(source);
        told->set_amount(amount);
        return told->set_unit(unit);
    }

    switch (event.kind_case()) {
        case pb::Event::kEffectSpawn:
            event.mutable_effect_spawn()->set_effect(effect);
            return event.mutable_effect_spawn()->set_unit(unit);
        case pb::Event::kEffectDestroy:
            event.mutable_effect_destroy()->set_effect(effect);
            return event.mutable_effect_destroy()->set_unit(unit);
        case pb::Event::kBuffAdd: return event.mutable_buff_add()->set_unit(unit);
        case pb::Event::kBuffRemove: return event.mutable_buff_remove()->set_unit(unit);
        case pb::Event::kUnitDeath: return event.mutable_unit_death()->set_unit(unit);
        case pb::Event::kUnitRevive: return event.mutable_unit_revive()->set_unit(unit);
        case pb::Event::kUnitRemove: return event.mutable_unit_remove()->set_unit(unit);
        case pb::Event::kUnitChange: return event.mutable_unit_change()->set_unit(unit);
        case pb::Event::kCast:
            event.mutable_cast()->set_source(source);
            return event.mutable_cast()->set_unit(unit);
        case pb::Event::kUnitSpawn:
            event.mutable_unit_spawn()->set_x(in_game_units(at.x));
            event.mutable_unit_spawn()->set_y(in_game_units(at.y));
            return event.mutable_unit_spawn()->set_unit(unit);
        default: return;
    }
}

/// New shapes are rare, so this and ShapeTable::add() are kept out of the hot loop.
[[gnu::noinline]] void add_shape(const Ruleset& rules, const Event& happened, pb::PackedEvents& packed) {
    pb::Event& shape = *packed.add_shapes();
    to_proto(rules, happened, shape);
    fill(shape, {});
}

/// Calls `visit(index, event)` for each event, with the event as its own type. Events of one kind are visited
/// in order, but the kinds are not interleaved as in `events`.
///
/// Kinds alternate unpredictably, so a switch on each event's kind would be mispredicted about half the time.
/// Instead the events are taken in small blocks. Each block is sorted into one list for each kind, which
/// needs no branch, and then each list is visited by a loop of its own.
template <class Visit>
void for_each_by_kind(std::span<const Event> events, Visit visit) {
    // The lengths of the lists are bit fields of one 64-bit word, so that they stay in a register. A block is
    // as large as one field can count.
    constexpr std::size_t kinds = std::variant_size_v<Event>;
    constexpr std::size_t count_bits = 64 / kinds;
    constexpr std::size_t block_size = (1U << count_bits) - 1;
    std::array<std::array<const Event*, block_size + 1>, kinds> by_kind;
    for (std::size_t first = 0; first < events.size(); first += block_size) {
        std::uint64_t counts = 0;
        const auto count_of = [&](std::size_t kind) { return counts >> kind * count_bits & block_size; };
        for (const Event& each : events.subspan(first, std::min(block_size, events.size() - first))) {
            by_kind[each.index()][count_of(each.index())] = &each;
            counts += std::uint64_t{1} << each.index() * count_bits;
        }
        const auto visit_all = [&]<std::size_t Kind>() {
            for (const Event* each : std::span(by_kind[Kind]).first(count_of(Kind))) {
                visit(static_cast<std::size_t>(each - events.data()), std::get<Kind>(*each));
            }
        };
        // Calls visit_all<0>(), visit_all<1>() and so on, for every kind.
        [&]<std::size_t... Kind>(std::index_sequence<Kind...> /*all*/) {
            (visit_all.template operator()<Kind>(), ...);
        }
        (std::make_index_sequence<kinds>());
    }
}

template <class Column>
auto take(const Column& column, int& next) {
    if (next >= column.size()) throw InputError("a packed frame has columns of uneven length");
    return column[next++];
}

}  // namespace

[[gnu::flatten]] void pack_events(const Ruleset& rules, std::span<const Event> events,
                                  pb::PackedEvents& packed) {
    ShapeTable shapes;
    EffectId last_spawned = 0;
    EffectId last_destroyed = 0;
    const auto step = [](auto& last, auto next) {
        return static_cast<std::int64_t>(next) - static_cast<std::int64_t>(std::exchange(last, next));
    };
    packed.mutable_shape()->Resize(static_cast<int>(events.size()), 0);
    packed.mutable_unit_step()->Resize(static_cast<int>(events.size()), 0);
    std::uint32_t* const numbers = packed.mutable_shape()->mutable_data();
    auto* const units = packed.mutable_unit_step()->mutable_data();

    for_each_by_kind(events, [&](std::size_t index, const auto& each) {
        const Event& happened = events[index];
        const auto key = [&](UnitId unit, std::uint32_t small, std::uint64_t ids) {
            units[index] = unit;
            return ShapeKey{Digest::pair(static_cast<std::uint32_t>(happened.index()), small), ids};
        };
        const auto [number, is_new] = shapes.number(Overloaded{
            [&](const UnitBuff& it) {
                return key(it.unit, 0, Digest::pair(it.family.value(), it.buff.value()));
            },
            [&](const event::EffectSpawn& it) {
                packed.add_spawned_effect_step(step(last_spawned, it.effect));
                return key(it.unit, static_cast<std::uint32_t>(it.role),
                           Digest::pair(it.family.value(), it.art));
            },
            [&](const event::EffectDestroy& it) {
                packed.add_destroyed_effect_step(step(last_destroyed, it.effect));
                return key(it.unit, 0, 0);
            },
            [&](const event::UnitSpawn& it) {
                packed.add_place(it.at.x);
                packed.add_place(it.at.y);
                return key(it.unit, (it.scenery ? 1U : 0U) | (it.dead ? 2U : 0U) | (it.by_filter ? 4U : 0U),
                           Digest::pair(it.type.value(), it.owner));
            },
            [&](const event::UnitRemove& it) { return key(it.unit, it.by_filter ? 1 : 0, 0); },
            [&](const event::OwnerChange& it) { return key(it.unit, it.owner, it.type.value()); },
            [&](const event::Combat& it) {
                packed.add_source(it.source);
                if (it.what != event::Combat::What::cast) packed.add_amount(it.amount.to_double());
                return key(it.unit, static_cast<std::uint32_t>(it.what),
                           Digest::pair(it.ability.value(), it.kind));
            },
            [&](const event::UnitDeath& it) { return key(it.unit, 0, 0); },
            [&](const event::UnitRevive& it) { return key(it.unit, 0, 0); },
        }(each));
        numbers[index] = number;
        if (is_new) add_shape(rules, happened, packed);
    });
    // Units were stored by index, since the visits are out of order. Now each becomes a difference.
    std::adjacent_difference(units, units + events.size(), units);
}

void unpack_events(pb::Frame& frame) {
    const pb::PackedEvents& packed = frame.packed();
    std::uint64_t unit = 0;
    EffectId spawned = 0;
    EffectId destroyed = 0;
    int next_unit = 0;
    int next_spawned = 0;
    int next_destroyed = 0;
    int next_place = 0;
    int next_source = 0;
    int next_amount = 0;
    for (const std::uint32_t number : packed.shape()) {
        int shape = static_cast<int>(std::min<std::uint32_t>(number, std::numeric_limits<int>::max()));
        pb::Event& event = *frame.add_events() = take(packed.shapes(), shape);
        unit += static_cast<std::uint64_t>(take(packed.unit_step(), next_unit));
        EffectId effect = 0;
        Point at;
        if (event.has_effect_spawn()) {
            effect = spawned += static_cast<EffectId>(take(packed.spawned_effect_step(), next_spawned));
        }
        if (event.has_effect_destroy()) {
            effect = destroyed += static_cast<EffectId>(take(packed.destroyed_effect_step(), next_destroyed));
        }
        if (event.has_unit_spawn()) at = {take(packed.place(), next_place), take(packed.place(), next_place)};
        const bool has_amount = life_event_of(event) != nullptr;
        const UnitId source = has_amount || event.has_cast() ? take(packed.source(), next_source) : 0;
        fill(event, {static_cast<UnitId>(unit), effect, at, source,
                     has_amount ? take(packed.amount(), next_amount) : 0});
        event.set_tick(frame.tick());
    }
    frame.clear_packed();
}

}  // namespace aurasim

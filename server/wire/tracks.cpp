#include "server/wire/tracks.hpp"

#include "sim/base/error.hpp"

namespace aurasim {
namespace {

constexpr std::uint32_t new_unit_bit = 1U << Track::fields;

}  // namespace

void add_track(UnitId unit, const Track& track, bool with_goal, pb::Tracks& tracks) {
    const auto value = [&](Track::Field field) {
        return static_cast<double>(track.values.at(field)) / game_unit;
    };
    tracks.add_unit(unit);
    tracks.add_x(value(Track::x));
    tracks.add_y(value(Track::y));
    tracks.add_life(value(Track::life));
    tracks.add_max_life(value(Track::max_life));
    tracks.add_mana(value(Track::mana));
    tracks.add_max_mana(value(Track::max_mana));
    tracks.add_flags(static_cast<std::uint32_t>(track.values[Track::flags]));
    if (!with_goal) return;
    tracks.add_goal_x(value(Track::goal_x));
    tracks.add_goal_y(value(Track::goal_y));
    tracks.add_speed(value(Track::speed));
}

void pack_track(UnitId unit_step, const Track* before, Track& track, pb::PackedTracks& packed) {
    std::uint32_t changed = before == nullptr ? new_unit_bit : 0;
    for (std::size_t field = 0; field < Track::fields; ++field) {
        // A unit that walks or heals steadily changes by the same step in each tick, so this is mostly 0.
        track.steps[field] = before == nullptr ? 0 : track.values[field] - before->values[field];
        const std::int64_t number =
            before == nullptr ? track.values[field] : track.steps[field] - before->steps[field];
        if (number == 0) continue;
        changed |= 1U << field;
        packed.add_numbers(number);
    }
    packed.add_unit_step(unit_step);
    packed.add_changed(changed);
}

void TrackUnpacker::unpack(pb::Tracks& tracks) {
    const pb::PackedTracks& packed = tracks.packed();
    if (packed.unit_step_size() != packed.changed_size())
        throw InputError("the columns of packed tracks are uneven");
    UnitId unit = 0;
    int next_number = 0;
    for (int row = 0; row < packed.changed_size(); ++row) {
        Track& track = known_[unit += packed.unit_step(row)];
        const bool is_new = (packed.changed(row) & new_unit_bit) != 0;
        if (is_new) track = {};
        for (std::size_t field = 0; field < Track::fields; ++field) {
            if ((packed.changed(row) >> field & 1U) != 0) {
                if (next_number == packed.numbers_size())
                    throw InputError("packed tracks have too few numbers");
                (is_new ? track.values : track.steps)[field] += packed.numbers(next_number++);
            }
            track.values[field] += track.steps[field];
        }
        add_track(unit, track, with_goals_, tracks);
    }
    tracks.clear_packed();
}

}  // namespace aurasim

#include "sim/world/spells/running_spells.hpp"

#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/spells/outcomes.hpp"
#include "sim/world/spells/selectors.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

/// A sweep's way, with each length in thousandths of a game unit.
class SweepPath {
public:
    SweepPath(const RunningSpell& spell, const part::Sweep& sweep, const AbilityCopy& ability)
        : from_(spell.from),
          across_(spell.at == spell.from ? 1 : Distance{spell.at.x} - spell.from.x),
          along_(Distance{spell.at.y} - spell.from.y),
          aim_length_(floor_sqrt((Wide{across_} * across_ + Wide{along_} * along_) * fine * fine)),
          first_radius_(to_length(ability.numbers().area)),
          last_radius_(to_length(sweep.last_radius.of(ability.numbers()))),
          length_(to_length(sweep.distance.of(ability.numbers()))),
          speed_(ability.ability->missile_speed) {}

    /// How far the circle has gone after so many ticks.
    [[nodiscard]] Distance travelled(std::uint32_t ticks) const {
        if (ticks == 0) return 0;
        const bool is_over = speed_ <= zero || ticks >= limits::flight_seconds * ticks_per_second;
        return is_over ? length_ : std::min(to_length(Amount::whole(ticks) * speed_.per_tick()), length_);
    }

    [[nodiscard]] Distance length() const { return length_; }

    /// A circle that holds all that is met between the two distances.
    [[nodiscard]] std::pair<Point, Amount> bounds(Distance before, Distance now) const {
        const auto coordinate = [&](Distance origin, Distance direction) {
            const Wide exact =
                origin + Wide{first_radius_ + (before + now) / 2} * direction * fine / aim_length_;
            return static_cast<std::int32_t>(std::clamp<Wide>(exact, -coordinate_limit, coordinate_limit));
        };
        return {{coordinate(from_.x, across_), coordinate(from_.y, along_)},
                to_amount((now - before) / 2 + std::max(radius(before), radius(now)) + game_unit)};
    }

    /// Whether the circle touches the unit on its way between the two distances.
    [[nodiscard]] bool meets(const NearbyUnit& unit, Distance before, Distance now) const {
        const Wide x = Distance{unit.at.x} - from_.x;
        const Wide y = Distance{unit.at.y} - from_.y;
        const Wide ahead = divide_rounded((x * across_ + y * along_) * fine, aim_length_) - first_radius_;
        const Wide aside = divide_rounded((y * across_ - x * along_) * fine, aim_length_);
        const auto is_in_circle = [&](Distance at) {
            const Wide reach = radius(at) + unit.edge;
            return (ahead - at) * (ahead - at) + aside * aside <= reach * reach;
        };
        return is_in_circle(static_cast<Distance>(std::clamp<Wide>(ahead, before, now))) || is_in_circle(now);
    }

private:
    static constexpr Distance fine = 1'000'000;  // `aim_length_` has this many parts to a thousandth.

    [[nodiscard]] Distance radius(Distance at) const {
        return length_ == 0
                   ? first_radius_
                   : first_radius_ + static_cast<Distance>(Wide{last_radius_ - first_radius_} * at / length_);
    }

    Point from_;
    Distance across_, along_, aim_length_;
    Distance first_radius_, last_radius_, length_;
    Amount speed_;
};

/// Each call operator plays one step of a running spell, and returns the tick of its next, or `never`.
class SpellStepper {
public:
    SpellStepper(WorldState& state, RunningSpell& spell, const AbilityCopy& ability)
        : state_(state), spell_(spell), action_{ability,      spell.caster, spell.owner, spell.from,
                                                spell.target, spell.at,     spell.cast} {}

    Tick operator()(const part::Repeat& repeat) {
        const std::optional<Slot> caster = follow(spell_.caster, action_.from);
        const std::optional<Slot> target = follow(spell_.target, action_.at);
        const bool is_channel = action_.row().find<part::Cast>()->channel;
        if (is_channel && (!caster || extras_of(state_, *caster).channel.cast != spell_.cast)) return never;
        if (repeat.waves.while_buffed && !take_rank_of_buff(target)) return never;

        const bool is_there = spell_.target == 0 || (target && state_.units.body(*target).present);
        const bool is_cut =
            repeat.waves.leash &&
            (!is_there || !action_.circle(action_.from, repeat.waves.leash.of(action_.rank()), {})
                               .contains(action_.at, state_.stats(*target).edge));
        if (is_there && !is_cut) apply_to_selected(state_, action_, repeat.outcomes, repeat.selector);
        const bool has_lost_its_target = repeat.waves.leash && (is_cut || !state_.units.body(*target).alive);
        const Tick next = has_lost_its_target
                              ? never
                              : tick_of_wave(repeat.waves, action_.rank(), spell_.started_at, ++spell_.steps);
        if (next == never && is_channel) end_channel(state_, *caster);
        return next;
    }

    Tick operator()(const part::Chain& chain) {
        follow(spell_.target, action_.at);
        const std::optional<NearbyUnit> next = next_in_chain(state_, action_, chain.side, spell_.met);
        if (!next) return never;
        action_.share = spell_.left = std::max(one - chain.loss.of(action_.rank()), zero) * spell_.left;
        apply_outcomes(state_, action_, chain.outcomes, {&*next, 1});
        spell_.target = next->id;
        spell_.at = next->at;
        spell_.met.insert(std::ranges::lower_bound(spell_.met, next->id), next->id);
        return std::ssize(spell_.met) < chain.count.of(action_.rank()).floor()
                   ? tick_of_jump(spell_.started_at, ++spell_.steps + 1)
                   : never;
    }

    Tick operator()(const part::Sweep& sweep) {
        const SweepPath path(spell_, sweep, action_.ability);
        const Distance before = path.travelled(spell_.steps);
        const Distance now = path.travelled(++spell_.steps);
        const auto [centre, radius] = path.bounds(before, now);
        std::vector<NearbyUnit> met;
        std::ranges::copy_if(units_in(state_, action_.circle(centre, radius, part::Side::foes)),
                             std::back_inserter(met), [&](const NearbyUnit& unit) {
                                 return path.meets(unit, before, now) &&
                                        !std::ranges::binary_search(spell_.met, unit.id) &&
                                        !state_.invulnerable(state_.units.body(unit.slot)) &&
                                        !action_.is_stopped_by(state_, unit.slot);
                             });
        const bool has_budget = sweep.budget.of(action_.rank()) > zero;
        if (has_budget && !met.empty())
            action_.most =
                std::max(spell_.left.scaled(one, Amount::whole(std::ssize(met))), Amount::from_raw(1));
        spell_.left = spell_.left - apply_outcomes(state_, action_, sweep.outcomes, met).life_taken;

        const std::size_t known = spell_.met.size();
        std::ranges::transform(met, std::back_inserter(spell_.met), &NearbyUnit::id);
        std::inplace_merge(spell_.met.begin(), spell_.met.begin() + static_cast<std::ptrdiff_t>(known),
                           spell_.met.end());
        return now == path.length() || (has_budget && for_comparing(spell_.left) <= zero) ? never
                                                                                          : state_.now + 1;
    }

    template <class Other>
    Tick operator()(const Other& /*never_runs*/) {
        return never;
    }

private:
    /// Finds a unit, and moves `at` to where it is now.
    std::optional<Slot> follow(UnitId id, Point& at) const {
        const std::optional<Slot> slot = id == 0 ? std::nullopt : state_.units.find(id);
        if (slot) at = state_.position(state_.units.body(*slot));
        return slot;
    }

    /// Whether the unit still holds the buff of this cast. Another cast may have renewed it, at another rank.
    bool take_rank_of_buff(std::optional<Slot> holder) {
        if (!holder) return false;
        const std::vector<TimedBuff>& timed = extras_of(state_, *holder).timed;
        const auto buff = std::ranges::find(timed, spell_.cast, &TimedBuff::cast);
        if (buff != timed.end())
            action_.ability = copy_at_rank(*state_.rules, buff->ability, buff->rank).value();
        return buff != timed.end();
    }

    WorldState& state_;
    RunningSpell& spell_;
    Action action_;
};

}  // namespace

void run_spells(WorldState& state) {
    // No wave starts another spell, so the list does not move meanwhile.
    std::vector<RunningSpell>& spells = state.fighting.spells;
    if (spells.empty()) return;
    for (RunningSpell& spell : spells) {
        if (spell.next > state.now) continue;
        const AbilityCopy ability = copy_at_rank(*state.rules, spell.ability, spell.rank).value();
        spell.next =
            std::max(std::visit(SpellStepper(state, spell, ability), ability.row->outcomes.at(spell.part)),
                     state.now + 1);
    }
    state.work += spells.size() * work::scanned_unit;
    std::erase_if(spells, [](const RunningSpell& spell) { return spell.next == never; });
}

}  // namespace aurasim

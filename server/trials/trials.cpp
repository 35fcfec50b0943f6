#include "server/trials/trials.hpp"

#include "server/wire/scenario/playing.hpp"
#include "sim/base/worker_pool.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace aurasim {
namespace {

/// One trial. It follows who is alive by the world's events, so a tick costs it nothing for units at peace.
class Trial {
public:
    Trial(const Battle& battle, const TrialOptions& options, std::uint32_t number, Tally& tally)
        : battle_(battle),
          options_(options),
          number_(number),
          tally_(tally),
          world_(battle.start()),
          living_(battle.sides().size()),
          sampled_life_(battle.sides().size()) {}

    void play(const std::function<void()>& now_and_then) {
        constexpr Tick ticks_between_reports = 256;
        world_.apply(command::Seed{options_.first_seed + number_});
        const std::span<const NumberedLine> lines = battle_.scenario().lines();
        auto next = lines.begin() + std::ssize(battle_.scenario().lines_of(0));
        for (;; world_.advance()) {
            const Tick tick = world_.tick();
            const auto first = next;
            while (next != lines.end() && next->line->tick() == tick) ++next;
            if (first != next)
                apply_lines_with_seed(world_, {first, next}, options_.first_seed + number_,
                                      [&](const NumberedLine& line, const std::string& reason) {
                                          note_rejection(line, reason);
                                      });
            world_.simulate();
            for (const Event& happened : world_.events()) note(happened);
            if (!returning_.empty()) drop_those_that_stay_dead();
            const bool is_decided = tick >= battle_.ready_at() && sides_alive_ <= 1;
            if (is_decided || tick >= battle_.until()) return finish(is_decided);
            if (options_.samples_life && tick % Tally::ticks_between_samples == 0) sample_life();
            if (tick % ticks_between_reports == ticks_between_reports - 1) now_and_then();
        }
    }

private:
    struct Fighter {
        int owner = 0;
        bool counts = false;  ///< It keeps its side in the fight: it is alive, or will come back.
    };

    void note(const Event& happened) {
        if (const auto* combat = std::get_if<event::Combat>(&happened)) return note_combat(*combat);
        if (const auto* spawn = std::get_if<event::UnitSpawn>(&happened)) {
            if (battle_.counts(*spawn)) set_counts(fighters_[spawn->unit] = {spawn->owner}, true);
        } else if (const auto* death = std::get_if<event::UnitDeath>(&happened)) {
            if (fighters_.contains(death->unit)) returning_.push_back(death->unit);
        } else if (const auto* revive = std::get_if<event::UnitRevive>(&happened)) {
            if (Fighter* fighter = find(revive->unit)) set_counts(*fighter, true);
        } else if (const auto* remove = std::get_if<event::UnitRemove>(&happened)) {
            if (Fighter* fighter = find(remove->unit)) set_counts(*fighter, false);
        } else if (const auto* change = std::get_if<event::OwnerChange>(&happened)) {
            if (Fighter* fighter = find(change->unit)) change_owner(*fighter, change->owner);
        }
    }

    void note_combat(const event::Combat& combat) {
        if (const Fighter* fighter = find(combat.source)) return tally_.ledger.add(fighter->owner, combat);
        // A unit of the map, such as a fountain, counts for what it does to the armies.
        const std::optional<UnitGlance> other =
            find(combat.unit) != nullptr ? world_.glance(combat.source) : std::nullopt;
        other ? tally_.ledger.add(other->owner, combat) : tally_.ledger.skip();
    }

    Fighter* find(UnitId unit) {
        const auto found = fighters_.find(unit);
        return found == fighters_.end() ? nullptr : &found->second;
    }

    void set_counts(Fighter& fighter, bool counts) {
        const int side = battle_.side_of(fighter.owner);
        if (std::exchange(fighter.counts, counts) == counts || side == Battle::no_side) return;
        std::size_t& living = living_[static_cast<std::size_t>(side)];
        if (counts && living++ == 0) ++sides_alive_;
        if (!counts && --living == 0) --sides_alive_;
    }

    void change_owner(Fighter& fighter, int owner) {
        const bool counts = fighter.counts;
        set_counts(fighter, false);
        fighter.owner = owner;
        set_counts(fighter, counts);
    }

    /// A unit that Reincarnation will bring back keeps its side in the fight.
    void drop_those_that_stay_dead() {
        std::erase_if(returning_, [&](UnitId id) {
            const std::optional<UnitGlance> unit = world_.glance(id);
            if (unit && unit->will_return) return false;
            if (!unit || unit->dead) set_counts(fighters_.at(id), false);
            return true;
        });
    }

    void note_rejection(const NumberedLine& line, const std::string& reason) {
        Tally::Rejection& rejection = tally_.rejections[line.number];
        if (rejection.trials++ == 0 || number_ < rejection.first_trial)
            rejection = {rejection.trials, number_, reason};
    }

    void sample_life() {
        std::vector<Wide> life(living_.size());
        for (const auto& [id, fighter] : fighters_) {
            const int side = battle_.side_of(fighter.owner);
            if (fighter.counts && side != Battle::no_side)
                life[static_cast<std::size_t>(side)] += world_.glance(id).value().life.raw();
        }
        for (std::size_t side = 0; side < life.size(); ++side) {
            std::vector<Wide>& changes = tally_.life_changes[side];
            changes.resize(std::max(changes.size(), samples_ + 1));
            changes[samples_] += life[side] - std::exchange(sampled_life_[side], life[side]);
        }
        ++samples_;
    }

    void finish(bool is_decided) {
        if (options_.samples_life) sample_life();
        tally_.ticks.push_back(world_.tick() + 1);
        if (!is_decided) ++tally_.unfinished;
        for (std::size_t side = 0; is_decided && side < living_.size(); ++side) {
            if (living_[side] != 0) ++tally_.wins[side];
        }
    }

    const Battle& battle_;
    const TrialOptions& options_;
    std::uint32_t number_;
    Tally& tally_;
    World world_;
    std::unordered_map<UnitId, Fighter> fighters_;
    std::vector<UnitId> returning_;
    std::vector<std::size_t> living_;  // For each side.
    std::size_t sides_alive_ = 0;
    std::vector<Wide> sampled_life_;
    std::size_t samples_ = 0;
};

void add_tally(const Tally& part, Tally& all) {
    for (std::size_t side = 0; side < all.wins.size(); ++side) {
        all.wins[side] += part.wins[side];
        std::vector<Wide>& changes = all.life_changes[side];
        changes.resize(std::max(changes.size(), part.life_changes[side].size()));
        for (std::size_t sample = 0; sample < part.life_changes[side].size(); ++sample)
            changes[sample] += part.life_changes[side][sample];
    }
    all.unfinished += part.unfinished;
    all.ticks.insert(all.ticks.end(), part.ticks.begin(), part.ticks.end());
    all.ledger.add(part.ledger);
    for (const auto& [line, theirs] : part.rejections) {
        Tally::Rejection& ours = all.rejections[line];
        const std::uint32_t trials = ours.trials + theirs.trials;
        if (ours.trials == 0 || theirs.first_trial < ours.first_trial) ours = theirs;
        ours.trials = trials;
    }
}

}  // namespace

Tally play_trials(const Battle& battle, const TrialOptions& options) {
    Tally empty;
    empty.wins.resize(battle.sides().size());
    empty.life_changes.resize(battle.sides().size());
    Tally all = empty;
    std::mutex mutex;
    std::atomic<std::uint32_t> done = 0;
    const std::function<void()> report = [&] {
        const std::unique_lock lock(mutex, std::try_to_lock);
        if (lock && options.progress) options.progress(static_cast<double>(done) / options.trials);
    };
    WorkerPool(options.threads)
        .split(options.trials, 1, [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
            Tally part = empty;
            for (std::size_t number = begin; number < end; ++number, ++done, report())
                Trial(battle, options, static_cast<std::uint32_t>(number), part).play(report);
            const std::scoped_lock lock(mutex);
            add_tally(part, all);
        });
    std::ranges::sort(all.ticks);
    return all;
}

}  // namespace aurasim

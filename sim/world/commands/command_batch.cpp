#include "sim/world/commands/command_batch.hpp"

#include "sim/model/cadence.hpp"
#include "sim/world/commands/apply.hpp"
#include "sim/world/commands/checks.hpp"
#include "sim/world/commands/command_prefetcher.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/saving/hashing.hpp"

namespace aurasim {
namespace {

bool is_move_or_damage(const Command& command) {
    return std::holds_alternative<command::Move>(command) || std::holds_alternative<command::Damage>(command);
}

/// Whether a `move` or a `damage` would be accepted, emit no event, and write only data of its unit's bucket.
bool stays_in_its_bucket(WorldState& state, const Command& command, Slot slot) {
    const Body& body = state.units.body(slot);
    if (body.postponed || !why_rejected(state, command, slot).empty()) return false;
    if (const auto* damage = std::get_if<command::Damage>(&command)) {
        return !state.tells_combat() && !body.draining && !body.has_fragile_buff &&
               life_of(state, slot) - damage->amount >= state.rules->corrections().least_life;
    }
    return !state.stats(body).has_auras && !body.is_attacker && !body.is_channelling &&
           (body.walking() || state.walks.has_spare(slot));
}

void apply_one(WorldState& state, std::span<const Command> commands, std::size_t index,
               const CommandBatch::OnRejected& on_rejected) {
    Outcome outcome = apply_command(state, commands[index]);
    if (!outcome.accepted() && on_rejected) on_rejected(index, std::move(outcome.rejection));
}

void apply_in_order(WorldState& state, std::span<const Command> commands, std::size_t begin, std::size_t end,
                    const CommandBatch::OnRejected& on_rejected) {
    CommandPrefetcher prefetcher(state, commands.subspan(begin, end - begin));
    for (std::size_t index = begin; index < end; ++index) {
        prefetcher.before(index - begin);
        apply_one(state, commands, index, on_rejected);
    }
}

/// Executes the commands at `indexes`, which are all to units of one bucket, or adds them to `postponed`.
void apply_in_bucket(WorldState& state, std::span<const Command> commands,
                     std::span<const std::size_t> indexes, std::vector<std::size_t>& postponed) {
    CommandPrefetcher prefetcher(state, commands, indexes);
    Outcome unused;
    for (std::size_t position = 0; position < indexes.size(); ++position) {
        prefetcher.before(position);
        const Command& command = commands[indexes[position]];
        const std::optional<Slot> slot = state.units.find(subject_of(command));
        if (slot && stays_in_its_bucket(state, command, *slot)) {
            execute(state, command, *slot, unused);
            continue;
        }
        if (slot) state.units.body(*slot).postponed = true;
        postponed.push_back(indexes[position]);
    }
}

}  // namespace

void CommandBatch::apply(WorldState& state, std::span<const Command> commands,
                         const OnRejected& on_rejected) {
    constexpr std::size_t worth_splitting = 2048;
    std::size_t done = 0;
    for (std::size_t first = 0; workers_.threads() > 1 && first < commands.size();) {
        std::size_t end = first;
        while (end < commands.size() && is_move_or_damage(commands[end])) ++end;
        if (end - first >= worth_splitting) {
            apply_in_order(state, commands, done, first, on_rejected);
            apply_in_parallel(state, commands, first, end, on_rejected);
            done = end;
        }
        first = end + 1;
    }
    apply_in_order(state, commands, done, commands.size(), on_rejected);
}

void CommandBatch::apply_in_parallel(WorldState& state, std::span<const Command> commands, std::size_t begin,
                                     std::size_t end, const OnRejected& on_rejected) {
    for (std::vector<std::size_t>& indexes : indexes_by_bucket_) clear_for_reuse(indexes, state);
    for (std::size_t index = begin; index < end; ++index) {
        indexes_by_bucket_[refresh_phase(subject_of(commands[index]))].push_back(index);
    }
    workers_.split(refresh_period, 1, [&](std::size_t chunk, std::size_t first, std::size_t last) {
        for (std::size_t bucket = first; bucket < last; ++bucket) {
            apply_in_bucket(state, commands, indexes_by_bucket_[bucket], scratch_[chunk].postponed);
        }
    });

    clear_for_reuse(postponed_, state);
    for (Scratch& scratch : scratch_) {
        postponed_.insert(postponed_.end(), scratch.postponed.begin(), scratch.postponed.end());
        clear_for_reuse(scratch.postponed, state);
    }
    std::ranges::sort(postponed_);

    // The tick's hash takes every command in its original order, so those already executed are added here.
    CommandPrefetcher prefetcher(state, commands, postponed_);
    for (std::size_t index = begin, next = 0; index < end; ++index) {
        if (next == postponed_.size() || postponed_[next] != index) {
            add_to_digest(state.commands, commands[index]);
            continue;
        }
        prefetcher.before(next++);
        if (const auto slot = state.units.find(subject_of(commands[index]))) {
            state.units.body(*slot).postponed = false;
        }
        apply_one(state, commands, index, on_rejected);
    }
}

}  // namespace aurasim

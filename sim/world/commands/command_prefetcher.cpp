#include "sim/world/commands/command_prefetcher.hpp"

#include "sim/base/index_filter.hpp"
#include "sim/world/commands/checks.hpp"

namespace aurasim {

void CommandPrefetcher::advance(std::size_t block) {
    constexpr std::size_t stages = 3;
    // Before the first block, the pipeline has to be filled.
    for (std::size_t coming = block == 0 ? 0 : block + stages; coming <= block + stages; ++coming) {
        prefetch_linked_records();
        prefetch_units();
        prefetch_index(coming);
    }
}

void CommandPrefetcher::prefetch_index(std::size_t block) {
    const std::size_t first = std::min(block * block_size, count_);
    named_count_ = std::min(block_size, count_ - first);
    for (std::size_t index = 0; index < named_count_; ++index) {
        named_[index] = &commands_[indexes_.empty() ? first + index : indexes_[first + index]];
        ids_[index] = subject_of(*named_[index]);
    }
    for (const UnitId id : std::span(ids_).first(named_count_)) state_.units.index().prefetch_entry(id);
}

void CommandPrefetcher::prefetch_units() {
    // The addresses are collected first, so that the prefetches go out together.
    std::array<const void*, 4 * block_size> lines;
    std::size_t count = 0;
    slot_count_ = 0;
    for (std::size_t index = 0; index < named_count_; ++index) {
        const Command& command = *named_[index];
        const std::optional<Slot> slot = state_.units.find(ids_[index]);
        if (!slot) continue;
        const bool moves = std::holds_alternative<command::Move>(command);
        lines[count++] = &state_.units.body(*slot);
        if (!moves) lines[count++] = &state_.units.vitals(*slot);
        if (std::holds_alternative<command::Damage>(command) || UnitStore::is_scenery(*slot)) continue;
        removes_[slot_count_] = std::holds_alternative<command::Remove>(command);
        slots_[slot_count_++] = *slot;
        if (moves) continue;
        lines[count++] = &state_.units.leads(*slot);
        lines[count++] = &state_.units.details(*slot);
    }
    for (const void* line : std::span(lines).first(count)) prefetch(line);
}

void CommandPrefetcher::prefetch_linked_records() const {
    const auto body = [&](std::size_t index) -> const Body& { return state_.units.body(slots_[index]); };
    using Filter = IndexFilter<block_size>;
    const Filter walkers(slot_count_, [&](std::size_t index) { return one_if(body(index).walking()); });
    const Filter standing(slot_count_, [&](std::size_t index) {
        return one_if(!body(index).walking()) & one_if(!removes_[index]);
    });
    const Filter with_details(slot_count_, [&](std::size_t index) {
        const CachedStats& stats = state_.stats(body(index));
        return one_if(stats.can_fade) | one_if(stats.has_auras);
    });
    for (const std::size_t index : walkers) state_.walks.prefetch_walk(body(index).walk);
    for (const std::size_t index : standing) state_.walks.prefetch_spare(slots_[index]);
    for (const std::size_t index : with_details) prefetch(&state_.units.details(slots_[index]));
    for (std::size_t index = 0; index < slot_count_; ++index) {
        if (removes_[index]) prefetch(state_.units.effects(slots_[index]).data());
    }
}

}  // namespace aurasim

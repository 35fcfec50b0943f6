#include "sim/world/systems/command_fetcher.hpp"

#include "sim/world/systems/checks.hpp"
#include "sim/world/systems/picked.hpp"

namespace aurasim {

void CommandFetcher::fetch_ahead_of(std::size_t block) {
    constexpr std::size_t steps = 3;
    for (std::size_t coming = block == 0 ? 0 : block + steps; coming <= block + steps; ++coming) {
        fetch_parts();
        fetch_units();
        fetch_index(coming);
    }
}

void CommandFetcher::fetch_index(std::size_t block) {
    const std::size_t first = std::min(block * block_size, count_);
    named_count_ = std::min(block_size, count_ - first);
    for (std::size_t index = 0; index < named_count_; ++index) {
        named_[index] = &commands_[indexes_.empty() ? first + index : indexes_[first + index]];
        ids_[index] = subject_of(*named_[index]);
    }
    for (const UnitId id : std::span(ids_).first(named_count_)) core_.units.index().prefetch_entry(id);
}

void CommandFetcher::fetch_units() {
    std::array<const void*, 4 * block_size> lines;
    std::size_t count = 0;
    slot_count_ = 0;
    for (std::size_t index = 0; index < named_count_; ++index) {
        const Command& command = *named_[index];
        const std::optional<Slot> slot = core_.units.find(ids_[index]);
        if (!slot) continue;
        const bool moves = std::holds_alternative<command::Move>(command);
        lines[count++] = &core_.units.body(*slot);
        if (!moves) lines[count++] = &core_.units.vitals(*slot);
        if (std::holds_alternative<command::Damage>(command) || UnitStore::is_scenery(*slot)) continue;
        removes_[slot_count_] = std::holds_alternative<command::Remove>(command);
        slots_[slot_count_++] = *slot;
        if (moves) continue;
        lines[count++] = &core_.units.leads(*slot);
        lines[count++] = &core_.units.details(*slot);
    }
    for (const void* line : std::span(lines).first(count)) prefetch(line);
}

void CommandFetcher::fetch_parts() const {
    const auto body = [&](std::size_t index) -> const Body& { return core_.units.body(slots_[index]); };
    using Some = Picked<block_size>;
    const Some walkers(slot_count_, [&](std::size_t index) { return one_if(body(index).walking()); });
    const Some standing(slot_count_, [&](std::size_t index) {
        return one_if(!body(index).walking()) & one_if(!removes_[index]);
    });
    const Some detailed(slot_count_, [&](std::size_t index) {
        const Kit& kit = core_.kit(body(index));
        return one_if(kit.fades) | one_if(kit.provides);
    });
    for (const std::size_t index : walkers) core_.walks.prefetch_all(body(index).walk);
    for (const std::size_t index : standing) core_.walks.prefetch_spare(slots_[index], 1);
    for (const std::size_t index : detailed) prefetch(&core_.units.details(slots_[index]));
    for (std::size_t index = 0; index < slot_count_; ++index) {
        if (removes_[index]) prefetch(core_.units.effects(slots_[index]).data());
    }
}

}  // namespace aurasim

#include "sim/world/auras/aura_differ.hpp"

#include <utility>

#include "sim/world/auras/keep_lingering.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

struct LeadDifference {
    std::uint32_t count = 0;
    unsigned changes = 0;  ///< A mask of Changes.
};

/// Writes a LeadChange for each aura that is in only one of two sorted lists, which both end with
/// end_of_leads. It may write one more than it counts.
LeadDifference diff_leads(const Aura* auras, const Lead* had, const Lead* wanted, LeadChange* out) {
    std::size_t count = 0;
    // The end marker has every bit set, so this stops when both lists have ended.
    while ((had->aura & wanted->aura) != end_of_leads.aura) {
        // An ordinary merge, but its comparisons are random, and compilers turn them into branches. So they
        // are taken from sign bits: `begins` and `ends` are -1 for true and 0 for false.
        const std::int64_t gap = std::int64_t{wanted->aura} - had->aura;
        const std::int64_t begins = gap >> 63;
        const std::int64_t ends = -gap >> 63;
        out[count] = {std::min(had->aura, wanted->aura), static_cast<unsigned>(-begins)};
        count -= static_cast<std::size_t>(begins | ends);
        had += 1 + begins;
        wanted += 1 + ends;
    }
    if (count == 0) return {};
    // There are seldom more than two changes, so taking the first and the last mostly saves the loop.
    unsigned changes = auras[out[0].aura].changes | auras[out[count - 1].aura].changes;
    for (std::size_t index = 1; index + 1 < count; ++index) changes |= auras[out[index].aura].changes;
    return {static_cast<std::uint32_t>(count), changes};
}

}  // namespace

void AuraDiffer::update_rows(RefreshBlock& block, const BlockFilter& changed, const BatchAuraQuery& query) {
    const Aura* const auras = state_.rules->auras().data();
    const auto first_change = static_cast<std::uint32_t>(output_.lead_changes.size());
    LeadChange* const lead_changes =
        output_.lead_changes.room_for(changed.size() * 2 * LeadRow::capacity + 1);
    ChangedUnit* const changed_units = output_.changed_units.room_for(changed.size());
    std::uint32_t change_count = 0;
    std::size_t unit_count = 0;
    for (const std::size_t unit : changed) {
        LeadRow& row = *block.rows[unit];
        const LeadDifference difference =
            diff_leads(auras, row.leads.data(), query.leads(unit).leads.data(), lead_changes + change_count);
        row = query.leads(unit);
        const unsigned changes = block.changes[unit] |= difference.changes;
        changed_units[unit_count] = {{block.bodies[unit]->id, block.slots[unit]},
                                     {first_change + change_count, difference.count},
                                     changes};
        change_count += difference.count;
        // The same aura from another provider needs no event.
        unit_count += one_if((difference.count | (changes & Changes::art)) != 0);
    }
    output_.changed_units.keep(unit_count);
    output_.lead_changes.keep(change_count);

    const auto with = [&](unsigned change) {
        return BlockFilter(changed,
                           [&](std::size_t unit) { return one_if((block.changes[unit] & change) != 0); });
    };
    for (const std::size_t unit : with(Changes::speed)) speed_changed(*block.bodies[unit], *block.rows[unit]);
    update_waiting_rates();
    for (const std::size_t unit : with(Changes::rates)) {
        waiting_[waiting_count_++] = block.slots[unit];
        prefetch(&state_.units.vitals(block.slots[unit]));
    }
}

void AuraDiffer::update_waiting_rates() {
    for (const Slot slot : std::span(waiting_).first(std::exchange(waiting_count_, 0))) {
        if (update_own_rates(state_, slot)) output_.draining.push_back(slot);
    }
}

void AuraDiffer::speed_changed(Body& body, const LeadRow& row) const {
    unsigned changes = 0;
    row.for_each([&](Lead lead) { changes |= state_.rules->aura(lead.aura).changes; });
    body.has_speed_bonus = (changes & Changes::speed) != 0;
    if (body.walking()) state_.walks.wake(body.walk);
}

[[gnu::flatten]] void AuraDiffer::update_slowly(const RefreshBlock& block, std::size_t unit) {
    const Ruleset& rules = *state_.rules;
    Body& body = *block.bodies[unit];
    const Slot slot = block.slots[unit];
    const std::size_t first = output_.held.size();
    const bool lingers = rules.switches().auras_linger();
    std::vector<HeldAura>& found = lingers ? scratch_.found : output_.held;
    scratch_.found.clear();
    for_each_group(rules, scratch_.query.run(state_, state_.aura_grid, body, block.places[unit]),
                   state_.stats(body).bases[state_.day], [&](const GroupWinners& winners) {
                       found.push_back(kept_of(rules, winners.lead.by, winners.amounts()));
                   });
    if (lingers) keep_lingering(state_, slot, found, output_.held);
    const std::span<const HeldAura> wanted = std::span(output_.held).subspan(first);
    // A lingering aura goes without any change nearby, so the next refresh must look again.
    if (lingers)
        body.dirty =
            std::ranges::any_of(wanted, [](const HeldAura& held) { return held.lingers_until != 0; });
    if (block.changes[unit] == 0 && holds_exactly(slot, wanted)) return output_.held.resize(first);

    std::vector<Lead>& old_leads = scratch_.old_leads;
    std::vector<Lead>& new_leads = scratch_.new_leads;
    old_leads.clear();
    new_leads.clear();
    for_each_lead(state_, slot, [&](Lead lead) { old_leads.push_back(lead); });
    for (const HeldAura& held : wanted) new_leads.push_back({held.lead, held.provider});
    old_leads.push_back(end_of_leads);
    new_leads.push_back(end_of_leads);
    const LeadDifference difference =
        diff_leads(rules.auras().data(), old_leads.data(), new_leads.data(),
                   output_.lead_changes.room_for(old_leads.size() + new_leads.size()));
    output_.new_auras.push_back(
        {slot, {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(wanted.size())}});
    output_.changed_units.push_back(
        {{body.id, slot},
         {static_cast<std::uint32_t>(output_.lead_changes.size()), difference.count},
         block.changes[unit] | difference.changes});
    output_.lead_changes.keep(difference.count);
}

bool AuraDiffer::holds_exactly(Slot slot, std::span<const HeldAura> auras) const {
    std::size_t count = 0;
    bool same = true;
    for_each_held(state_, slot, [&](const HeldAura& held) {
        same = same && count < auras.size() && held == auras[count];
        ++count;
    });
    return same && count == auras.size();
}

}  // namespace aurasim

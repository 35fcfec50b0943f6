#include "sim/world/systems/reviser.hpp"

#include <utility>

#include "sim/world/systems/holdings.hpp"
#include "sim/world/systems/pools.hpp"

namespace aurasim {
namespace {

struct Difference {
    std::uint32_t shifts = 0;
    unsigned changes = 0;
};

/// Merges two lists that end with end_of_leads. It may write one more shift than it counts.
Difference note_shifts(const Aura* auras, const Lead* had, const Lead* wanted, Shift* shifts) {
    std::size_t count = 0;
    while ((had->aura & wanted->aura) != end_of_leads.aura) {
        // From the signs, since compilers turn comparisons here into branches.
        const std::int64_t gap = std::int64_t{wanted->aura} - had->aura;
        const std::int64_t begins = gap >> 63;
        const std::int64_t ends = -gap >> 63;
        shifts[count] = {static_cast<AuraId>(had->aura + (gap & begins)), static_cast<unsigned>(-begins)};
        count -= static_cast<std::size_t>(begins | ends);
        had += 1 + begins;
        wanted += 1 + ends;
    }
    // Mostly there is one.
    unsigned changes = count != 0 ? auras[shifts[0].aura].changes | auras[shifts[count - 1].aura].changes : 0;
    for (std::size_t index = 2; index < count; ++index) changes |= auras[shifts[index - 1].aura].changes;
    return {static_cast<std::uint32_t>(count), changes};
}

}  // namespace

void Reviser::take_leads(RefreshBlock& block, const Sites& changed, const Survey& survey) {
    const Aura* const auras = core_.rules->auras().data();
    const auto first_shift = static_cast<std::uint32_t>(share_.shifts.size());
    Shift* const shifts = share_.shifts.room_for(changed.size() * 2 * LeadRow::capacity + 1);
    Revision* const revisions = share_.revisions.room_for(changed.size());
    Revision* next = revisions;
    std::uint32_t shift_count = 0;
    for (const std::size_t site : changed) {
        LeadRow& row = *block.rows[site];
        const Difference difference =
            note_shifts(auras, row.leads.data(), survey.leads(site).leads.data(), shifts + shift_count);
        row = survey.leads(site);
        const unsigned changes = block.changes[site] |= difference.changes;
        *next = {{block.bodies[site]->id, block.slots[site]},
                 {first_shift + shift_count, difference.shifts},
                 changes,
                 0};
        shift_count += difference.shifts;
        next += one_if((difference.shifts | (changes & Changes::art)) != 0);
    }
    share_.revisions.keep(static_cast<std::size_t>(next - revisions));
    share_.shifts.keep(shift_count);

    const auto with = [&](unsigned change) {
        return Sites(changed, [&](std::size_t site) { return one_if((block.changes[site] & change) != 0); });
    };
    for (const std::size_t site : with(Changes::speed)) {
        take_new_speed(*block.bodies[site], *block.rows[site]);
    }
    renew_waiting_rates();
    for (const std::size_t site : with(Changes::rates)) {
        prefetch(&core_.units.vitals(waiting_[waiting_count_++] = block.slots[site]));
    }
}

void Reviser::renew_waiting_rates() {
    for (const Slot slot : std::span(waiting_).first(std::exchange(waiting_count_, 0))) {
        if (renew_rates(core_, slot)) share_.draining.push_back(slot);
    }
}

void Reviser::take_new_speed(Body& body, const LeadRow& row) const {
    unsigned changes = 0;
    row.for_each([&](Lead lead) { changes |= core_.rules->aura(lead.aura).changes; });
    body.holds_speed = (changes & Changes::speed) != 0;
    if (body.walking()) core_.walks.call_in(body.walk);
}

[[gnu::flatten]] void Reviser::take_in_full(const RefreshBlock& block, std::size_t site) {
    const Body& body = *block.bodies[site];
    const Slot slot = block.slots[site];
    share_.reaching.clear();
    if (core_.active(body)) share_.reaching.gather(core_, core_.coverage, body, block.places[site]);
    const std::size_t first = share_.held.size();
    decide(*core_.rules, share_.reaching.leads(), core_.kit(body).bases[core_.day],
           [&](const Contest& contest) {
               HeldAura& held = share_.held.emplace_back();
               held.lead = contest.lead.by.aura;
               held.provider = contest.lead.by.provider;
               if (!core_.rules->aura(held.lead).live) {
                   held.amounts = {contest.winners[0].amount, contest.winners[1].amount};
               }
           });
    const std::span<const HeldAura> wanted = std::span(share_.held).subspan(first);
    if (block.changes[site] == 0 && holds_just(slot, wanted)) return share_.held.resize(first);

    share_.had.clear();
    share_.wanted.clear();
    for_each_lead(core_, slot, [&](Lead lead) { share_.had.push_back(lead); });
    for (const HeldAura& held : wanted) share_.wanted.push_back({held.lead, held.provider});
    share_.had.push_back(end_of_leads);
    share_.wanted.push_back(end_of_leads);
    const Difference difference =
        note_shifts(core_.rules->auras().data(), share_.had.data(), share_.wanted.data(),
                    share_.shifts.room_for(share_.had.size() + share_.wanted.size()));
    share_.holdings.push_back(
        {slot, {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(wanted.size())}});
    share_.revisions.push_back({{body.id, slot},
                                {static_cast<std::uint32_t>(share_.shifts.size()), difference.shifts},
                                block.changes[site] | difference.changes,
                                0});
    share_.shifts.keep(difference.shifts);
}

bool Reviser::holds_just(Slot slot, std::span<const HeldAura> auras) const {
    std::size_t count = 0;
    bool same = true;
    for_each_held(core_, slot, [&](const HeldAura& held) {
        same = same && count < auras.size() && held == auras[count];
        ++count;
    });
    return same && count == auras.size();
}

}  // namespace aurasim

#include "sim/world/systems/commit.hpp"

#include "sim/world/systems/holdings.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/revision_order.hpp"

namespace aurasim {
namespace {

void tell_of_buff(Core& core, UnitId unit, const Aura& lead, unsigned begins) {
    if (!lead.buff) return;
    // A branch on the kind would be a coin toss, so both are written, and the wrong one to no avail.
    Event unused;
    const std::array places{&core.events.emplace_back(), &unused};
    const UnitBuff buff = Core::told(unit, lead);
    static_cast<UnitBuff&>(places[begins]->emplace<event::BuffRemove>()) = buff;
    static_cast<UnitBuff&>(places[1 - begins]->emplace<event::BuffAdd>()) = buff;
}

void tell_of_buffs(Core& core, UnitId unit, std::span<const Shift> shifts) {
    const Ruleset& rules = *core.rules;
    for (std::size_t next = 0; next < shifts.size();) {
        const Shift shift = shifts[next++];
        const Aura& aura = rules.aura(shift.aura);
        if (next == shifts.size() || rules.aura(shifts[next].aura).group != aura.group) {
            tell_of_buff(core, unit, aura, shift.begins);
            continue;
        }
        // One lead takes over from another.
        const Aura& other = rules.aura(shifts[next++].aura);
        if (other.buff == aura.buff) continue;
        const std::array both{&aura, &other};
        tell_of_buff(core, unit, *both[shift.begins], 0);
        tell_of_buff(core, unit, *both[1 - shift.begins], 1);
    }
}

/// By slot, with no ids.
std::span<ShownEffect> list_wanted_effects(const Core& core, Slot slot, Tally<ShownEffect>& room) {
    const Ruleset& rules = *core.rules;
    const Body& body = core.units.body(slot);
    const std::span<const AuraId> sources =
        body.has_sources && core.active(body) ? core.kit(body).sources : std::span<const AuraId>();
    ShownEffect* const first =
        room.room_for(LeadRow::capacity + core.units.itemised_auras(slot).size() + sources.size());
    ShownEffect* end = first;
    for_each_lead(core, slot, [&](Lead held) {
        const Aura& lead = rules.aura(held.aura);
        *end = ShownEffect::in_slot(lead.group, Role::recipient, lead.recipient_art);
        end += one_if(lead.recipient_art != no_art);
    });
    for (const AuraId id : sources) {
        const Aura& aura = rules.aura(id);
        const ShownEffect source = ShownEffect::in_slot(aura.group, Role::source, aura.source_art);
        ShownEffect* const after =
            std::ranges::upper_bound(first, end, source.slot(), {}, &ShownEffect::slot);
        const bool shown_already = after != end && after->group == source.group &&
                                   rules.model_of(after->art) == rules.model_of(source.art);
        if (source.art == no_art || shown_already) continue;
        *end++ = source;
        std::rotate(after, end - 1, end);
    }
    return {first, end};
}

void change_effects(Core& core, NamedSlot unit, Tally<ShownEffect>& room) {
    const std::span<ShownEffect> wanted = list_wanted_effects(core, unit.slot, room);
    const std::span<const ShownEffect> shown = core.units.effects(unit.slot);
    auto before = shown.begin();
    for (ShownEffect& after : wanted) {
        for (; before != shown.end() && before->slot() <= after.slot(); ++before) {
            if (before->slot() == after.slot() && before->art == after.art) {
                after.id = before->id;
            } else {
                core.tell<event::EffectDestroy>(unit.id, *before);
            }
        }
        if (after.id != 0) continue;
        after.id = ++core.last_effect;
        core.tell<event::EffectSpawn>(unit.id, after);
    }
    for (; before != shown.end(); ++before) core.tell<event::EffectDestroy>(unit.id, *before);
    core.units.set_effects(unit.slot, wanted);
    Body& body = core.units.body(unit.slot);
    if (body.has_sources) body.has_sources = !core.kit(body).sources.empty();
}

void take_over(Core& core, Slot slot, std::span<const HeldAura> auras) {
    hold(core, slot, auras);
    update_rates(core, slot);
    if (const Body& body = core.units.body(slot); body.walking()) core.walks.call_in(body.walk);
}

void commit_block(Core& core, Workspace& workspace, std::span<const Revision> block) {
    for (const Revision& revision : block) {
        const std::span<const Shift> shifts = workspace.shares[revision.share].shifts.items();
        tell_of_buffs(core, revision.unit.id, shifts.subspan(revision.shifts.offset, revision.shifts.size));
        if ((revision.changes & Changes::art) != 0) change_effects(core, revision.unit, workspace.effects);
    }
}

}  // namespace

[[gnu::flatten]] void commit_revisions(Core& core, Workspace& workspace) {
    for (const Share& share : workspace.used_shares()) {
        for (const Slot slot : share.draining) watch_if_dying(core, slot);
        for (const Holding& holding : share.holdings) {
            take_over(core, holding.slot,
                      std::span(share.held).subspan(holding.auras.offset, holding.auras.size));
        }
    }
    order_revisions(workspace, core.highest_unit);

    constexpr std::size_t block_size = 8;
    const auto with_art = [&](std::span<const Revision> block, auto fetch) {
        const Picked<block_size> picked(block.size(), [&](std::size_t index) {
            return one_if((block[index].changes & Changes::art) != 0);
        });
        for (const std::size_t index : picked) fetch(block[index].unit.slot);
    };
    const std::span<const Revision> revisions = workspace.revisions;
    for (std::size_t first = 0; first < revisions.size(); first += block_size) {
        with_art(part_of(revisions, first + 4 * block_size, block_size), [&](Slot slot) {
            prefetch(&core.units.details(slot));
            prefetch(&core.units.body(slot));
            prefetch(&core.units.leads(slot));
        });
        with_art(part_of(revisions, first + 2 * block_size, block_size),
                 [&](Slot slot) { prefetch(core.units.effects(slot).data()); });
        commit_block(core, workspace, part_of(revisions, first, block_size));
    }

    recycle(workspace.revisions, core);
    recycle(workspace.spare_revisions, core);
    for (Share& share : workspace.used_shares()) {
        recycle(share.draining, core);
        recycle(share.held, core);
        recycle(share.holdings, core);
        recycle(share.shifts, core);
        recycle(share.revisions, core);
    }
}

}  // namespace aurasim

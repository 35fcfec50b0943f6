// A refresh derives what a unit should hold from the world as it stands, reading only, on any number of
// threads. What differs is then committed on one, in the order of ids.
#include "sim/world/systems/commit.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

/// Changes from this tick on may be unseen by a unit that is due now.
Tick horizon(const Core& core) {
    return core.now - std::min(core.now, refresh_period);
}

/// Whether a commit has work even if the unit's auras are the same.
bool needs_commit(const Core& core, const Body& body) {
    return body.draining || (body.follows_daylight && core.daylight_changed_at >= horizon(core)) ||
           (body.restless_until >= horizon(core) && (!core.kit(body).sources.empty() || body.shows_source));
}

/// False only when a refresh would surely find what the last one did. Most of a calm world ends here.
bool may_have_changed(const Core& core, const Body& body) {
    const Tick since = horizon(core);
    return body.walking() || body.draining || std::max(body.restless_until, core.all_restless_until) >= since ||
           (body.follows_daylight && core.daylight_changed_at >= since) || core.coverage.restless(body.at, since);
}

void derive(const Core& core, Slot slot, std::uint32_t share_number, Share& share) {
    const Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    const Point at = core.position(body);
    const std::size_t first = share.held.size();
    if (core.active(body)) {
        gather(core, core.coverage, body, at, share.reaching);
        decide(*core.rules, share.reaching, kit.bases[core.day], [&](const Contest& contest) {
            HeldAura& held = share.held.emplace_back(HeldAura{contest.lead.by.aura, contest.lead.by.provider});
            if (!core.rules->aura(held.lead).live) held.amounts = {contest.winners[0].amount, contest.winners[1].amount};
        });
    }
    const std::span<const HeldAura> wanted = std::span(share.held).subspan(first);
    const bool on_blight = kit.regen_type == RegenType::blight && core.blight.at(at);
    if (on_blight == body.on_blight && std::ranges::equal(wanted, core.units.auras(slot)) && !needs_commit(core, body)) {
        share.held.resize(first);
        return;
    }
    share.revisions.push_back({{body.id, slot}, share_number, {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(wanted.size())}, on_blight});
}

void derive_due(const Core& core, std::size_t begin, std::size_t end, std::uint32_t share_number, Share& share) {
    const std::uint32_t phase = core.now % refresh_period;
    const LargeArray<Body>& bodies = core.units.shelf(phase).bodies;
    constexpr std::size_t ahead = 12;
    for (std::size_t index = begin; index < end; ++index) {
        if (index + ahead < end && bodies[index + ahead].walking()) prefetch(&core.walks[bodies[index + ahead].walk]);
        const Body& body = bodies[index];
        if (!body.alive || body.fresh || !may_have_changed(core, body)) continue;
        derive(core, Slot::at(phase, static_cast<std::uint32_t>(index)), share_number, share);
    }
}

/// Leaves each fresh unit in the list once.
void tidy_fresh(Core& core) {
    std::erase_if(core.fresh, [&](Slot slot) {
        Body& body = core.units.body(slot);
        const bool stale = !body.fresh;
        body.fresh = false;
        return stale;
    });
    for (const Slot slot : core.fresh) core.units.body(slot).fresh = true;
}

}  // namespace

void refresh_due_units(Core& core, Workspace& workspace) {
    core.coverage.settle();
    tidy_fresh(core);
    const std::size_t due = core.units.shelf(core.now % refresh_period).bodies.size();
    workspace.workers.split(due + core.fresh.size(), [&](std::size_t number, std::size_t begin, std::size_t end) {
        Share& share = workspace.shares[number];
        share.held.clear();
        share.revisions.clear();
        derive_due(core, std::min(begin, due), std::min(end, due), static_cast<std::uint32_t>(number), share);
        for (std::size_t index = std::max(begin, due); index < end; ++index) derive(core, core.fresh[index - due], static_cast<std::uint32_t>(number), share);
    });
    for (const Slot slot : core.fresh) core.units.body(slot).fresh = false;

    std::vector<Revision>& revisions = workspace.revisions;
    revisions.clear();
    for (const Share& share : workspace.shares) revisions.insert(revisions.end(), share.revisions.begin(), share.revisions.end());
    const auto by_id = [](const Revision& revision) { return revision.unit.id; };
    if (!std::ranges::is_sorted(revisions, {}, by_id)) std::ranges::sort(revisions, {}, by_id);
    commit_revisions(core, workspace);

    release_if_huge(core.fresh, core);
    release_if_huge(revisions, core);
    for (Share& share : workspace.shares) {
        release_if_huge(share.held, core);
        release_if_huge(share.revisions, core);
    }
    core.fresh.clear();
}

}  // namespace aurasim

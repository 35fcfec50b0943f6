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
    return body.draining || (core.daylight_changed_at >= horizon(core) && body.follows_daylight) ||
           ((!core.kit(body).sources.empty() || body.shows_source) && body.restless_until >= horizon(core));
}

/// False only when a refresh would surely find what the last one did. Most of a calm world ends here.
bool may_have_changed(const Core& core, const Body& body) {
    const Tick since = horizon(core);
    return core.coverage.restless(body.at, since) || body.walking() || body.draining ||
           std::max(body.restless_until, core.all_restless_until) >= since ||
           (core.daylight_changed_at >= since && body.follows_daylight);
}

/// Whether the same auras reach it as last time and nothing else that amounts hang on has changed.
bool holds_the_same(const Body& body, std::span<const HeldAura> held, std::span<const Lead> reaching) {
    if (body.contested || held.size() != reaching.size()) {
        return false;
    }
    std::uint32_t difference = 0;
    for (std::size_t index = 0; index < held.size(); ++index) {
        difference |=
            (held[index].lead ^ reaching[index].aura) | (held[index].provider ^ reaching[index].provider);
    }
    return difference == 0;
}

bool reads_blight(const Core& core, const Body& body, Point at) {
    if (core.kit(body).regen_type != RegenType::blight) return false;
    const bool may_differ =
        body.walking() || std::max(body.restless_until, core.all_restless_until) >= horizon(core);
    return may_differ ? core.blight.at(at) : body.on_blight;
}

[[gnu::flatten]] void derive(const Core& core, Slot slot, Point at, std::uint32_t share_number,
                             Share& share) {
    const Body& body = core.units.body(slot);
    std::span<const Lead> reaching;
    if (core.active(body)) {
        share.reaching.gather(core, core.coverage, body, at);
        reaching = share.reaching.leads();
    }
    const bool on_blight = reads_blight(core, body, at);
    const bool same_otherwise = on_blight == body.on_blight && !needs_commit(core, body);
    if (same_otherwise && holds_the_same(body, core.units.auras(slot), reaching)) return;

    const std::size_t first = share.held.size();
    decide(*core.rules, reaching, core.kit(body).bases[core.day], [&](const Contest& contest) {
        // Field by field: copying a record that was just put together on the stack stalls the CPU.
        HeldAura& held = share.held.emplace_back();
        held.lead = contest.lead.by.aura;
        held.provider = contest.lead.by.provider;
        const std::int64_t kept = core.rules->aura(held.lead).live ? 0 : -1;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            held.amounts[stat] = Amount::from_raw_within_limit(contest.winners[stat].amount.raw() & kept);
        }
    });
    const std::span<const HeldAura> wanted = std::span(share.held).subspan(first);
    const bool contested = wanted.size() != reaching.size();
    // If the leads alone had told all and were the same, it would have returned above.
    if (same_otherwise && body.contested && contested && std::ranges::equal(wanted, core.units.auras(slot))) {
        share.held.resize(first);
        return;
    }
    share.revisions.emplace_back() = {
        {body.id, slot},
        share_number,
        {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(wanted.size())},
        on_blight,
        contested,
        !same_otherwise};
}

/// Works on a block at a time, in passes: each fetches what the next will read.
[[gnu::flatten]] void derive_due(const Core& core, std::size_t begin, std::size_t end,
                                 std::uint32_t share_number, Share& share) {
    constexpr std::size_t block_size = 64;
    constexpr std::size_t large_shelf = 20'000;
    const std::uint32_t phase = core.now % refresh_period;
    const Shelf& shelf = core.units.shelf(phase);
    std::array<Point, block_size> places;
    std::array<std::size_t, block_size> chosen{};
    for (std::size_t first = begin; first < end; first += block_size) {
        const std::span<const Body> bodies =
            std::span(shelf.bodies).subspan(first, std::min(block_size, end - first));
        std::size_t count = 0;
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            places[index] = bodies[index].at;
            core.coverage.prefetch_cell(places[index]);
            chosen[count] = index;
            count += bodies[index].walking() ? 1U : 0U;
        }
        for (const std::size_t index : std::span(chosen).first(count)) {
            prefetch(&core.walks[bodies[index].walk]);
        }
        for (const std::size_t index : std::span(chosen).first(count)) {
            places[index] = core.walks[bodies[index].walk].position(core.moves);
            core.coverage.prefetch_cell(places[index]);
        }
        count = 0;
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            const Body& body = bodies[index];
            chosen[count] = index;
            count += body.alive && !body.fresh && may_have_changed(core, body) ? 1U : 0U;
        }
        for (const std::size_t index : std::span(chosen).first(count)) {
            core.coverage.prefetch_list(places[index]);
            prefetch_ends(shelf.auras[bodies[index].auras]);
        }
        // Only in the largest worlds do the beacons outgrow the cache.
        for (const std::size_t index :
             std::span(chosen).first(shelf.bodies.size() > large_shelf ? count : 0)) {
            core.coverage.prefetch_beacons(places[index]);
        }
        for (const std::size_t index : std::span(chosen).first(count)) {
            derive(core, Slot::at(phase, static_cast<std::uint32_t>(first + index)), places[index],
                   share_number, share);
        }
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
    workspace.workers.split(due + core.fresh.size(), [&](std::size_t number, std::size_t begin,
                                                         std::size_t end) {
        Share& share = workspace.shares[number];
        share.held.clear();
        share.revisions.clear();
        derive_due(core, std::min(begin, due), std::min(end, due), static_cast<std::uint32_t>(number), share);
        for (std::size_t index = std::max(begin, due); index < end; ++index) {
            const Slot slot = core.fresh[index - due];
            derive(core, slot, core.position(core.units.body(slot)), static_cast<std::uint32_t>(number),
                   share);
        }
    });
    for (const Slot slot : core.fresh) core.units.body(slot).fresh = false;

    std::vector<Revision>& revisions = workspace.revisions;
    revisions.clear();
    for (const Share& share : workspace.shares) {
        revisions.insert(revisions.end(), share.revisions.begin(), share.revisions.end());
    }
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

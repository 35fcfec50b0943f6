#include "sim/world/systems/commit.hpp"

#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/stats.hpp"

namespace aurasim {
namespace {

/// Walks two lists that are sorted by `key`, and calls `visit(had, wanted)` for each key; either may be null.
template <class Had, class Wanted, class Key, class Visit>
void pair_up(std::span<Had> had, std::span<Wanted> wanted, Key key, Visit visit) {
    auto left = had.begin();
    auto right = wanted.begin();
    while (left != had.end() || right != wanted.end()) {
        const bool take_left = right == wanted.end() || (left != had.end() && key(*left) <= key(*right));
        const bool take_right = left == had.end() || (right != wanted.end() && key(*right) <= key(*left));
        visit(take_left ? &*left++ : nullptr, take_right ? &*right++ : nullptr);
    }
}

/// Tells of buffs that come and go, and gives what else the new auras change.
unsigned change_buffs(Core& core, NamedSlot unit, std::span<const HeldAura> wanted) {
    const Ruleset& rules = *core.rules;
    const auto group = [&](const HeldAura& held) { return rules.aura(held.lead).group; };
    const auto buff = [&](const HeldAura* held) {
        return held == nullptr ? Rawcode() : rules.aura(held->lead).buff;
    };
    unsigned changes = 0;
    pair_up(core.units.auras(unit.slot), wanted, group, [&](const HeldAura* before, const HeldAura* after) {
        if (before != nullptr && after != nullptr && *before == *after) return;
        changes |= rules.group(group(before != nullptr ? *before : *after)).changes;
        if (buff(before) == buff(after)) return;
        if (before != nullptr && buff(before)) core.tell<event::BuffRemove>(unit.id, *before);
        if (after != nullptr && buff(after)) core.tell<event::BuffAdd>(unit.id, *after);
    });
    return changes;
}

void list_wanted_effects(const Core& core, Slot slot, std::vector<ShownEffect>& wanted) {
    const Ruleset& rules = *core.rules;
    const Body& body = core.units.body(slot);
    wanted.clear();
    for (const HeldAura& held : core.units.auras(slot)) {
        const Aura& lead = rules.aura(held.lead);
        if (lead.recipient_art != no_art) {
            wanted.push_back(ShownEffect::in_slot(lead.group, Role::recipient, lead.recipient_art));
        }
    }
    if (!core.active(body)) return;
    for (const AuraId id : core.kit(body).sources) {
        const Aura& aura = rules.aura(id);
        const ShownEffect source = ShownEffect::in_slot(aura.group, Role::source, aura.source_art);
        const auto after = std::ranges::upper_bound(wanted, source.slot(), {}, &ShownEffect::slot);
        const bool shown_already = after != wanted.end() && after->group == source.group &&
                                   rules.model_of(after->art) == rules.model_of(source.art);
        if (source.art != no_art && !shown_already) wanted.insert(after, source);
    }
}

void change_effects(Core& core, NamedSlot unit, std::vector<ShownEffect>& wanted) {
    list_wanted_effects(core, unit.slot, wanted);
    const auto slot = [](const ShownEffect& effect) { return effect.slot(); };
    pair_up(core.units.effects(unit.slot), std::span(wanted), slot,
            [&](const ShownEffect* before, ShownEffect* after) {
                if (before != nullptr && after != nullptr && before->art == after->art) {
                    after->id = before->id;
                    return;
                }
                if (before != nullptr) core.tell<event::EffectDestroy>(unit.id, *before);
                if (after == nullptr) return;
                after->id = ++core.last_effect;
                core.tell<event::EffectSpawn>(unit.id, *after);
            });
    core.units.set_effects(unit.slot, wanted);
    core.units.body(unit.slot).shows_source =
        std::ranges::any_of(wanted, [](const ShownEffect& effect) { return effect.role() == Role::source; });
}

}  // namespace

[[gnu::flatten]] void commit_revisions(Core& core, Workspace& workspace) {
    const std::vector<Revision>& revisions = workspace.revisions;
    constexpr std::size_t ahead = 6;
    for (std::size_t index = 0; index < revisions.size(); ++index) {
        if (index + 2 * ahead < revisions.size()) {
            prefetch_record(core.units.body(revisions[index + 2 * ahead].unit.slot));
            prefetch_record(core.units.vitals(revisions[index + 2 * ahead].unit.slot));
            prefetch(&core.units.details(revisions[index + 2 * ahead].unit.slot));
            prefetch_ends(core.units.auras(revisions[index + ahead].unit.slot));
            prefetch(core.units.effects(revisions[index + ahead].unit.slot).data());
        }
        const Revision& revision = revisions[index];
        const Slot slot = revision.unit.slot;
        const std::span<const HeldAura> wanted = std::span(workspace.shares[revision.share].held)
                                                     .subspan(revision.auras.offset, revision.auras.size);
        unsigned changes = change_buffs(core, revision.unit, wanted);
        Body& body = core.units.body(slot);
        if (revision.forced) changes |= Changes::rates | Changes::art;
        if ((changes & Changes::rates) != 0) settle_pools(core, slot);
        core.units.set_auras(slot, wanted);
        body.on_blight = revision.on_blight;
        body.contested = revision.contested;
        if ((changes & Changes::speed) != 0) {
            body.holds_speed = static_cast<bool>(held_stats(core, slot)[Stat::move_speed]);
        }
        if ((changes & Changes::speed) != 0 && body.walking()) core.walks.call_in(body.walk);
        if ((changes & Changes::rates) != 0) update_rates(core, slot);
        if ((changes & Changes::art) != 0) change_effects(core, revision.unit, workspace.effects);
    }
}

}  // namespace aurasim

#include "sim/world/units/stats_cache.hpp"

#include <algorithm>

#include "sim/base/digest.hpp"
#include "sim/model/reach.hpp"

namespace aurasim {
namespace {

std::uint64_t hash_of(const Loadout& loadout) {
    Digest digest;
    digest.add(loadout.type, loadout.scenery, loadout.level, loadout.abilities.size(), loadout.items.size());
    for (const OwnedAbility& owned : loadout.abilities) digest.add(owned.ability, owned.rank);
    for (const Rawcode item : loadout.items) digest.add(item);
    if (const Gains& gains = loadout.gains; gains != Gains())
        digest.add(gains.life, gains.strength, gains.agility, gains.intelligence, gains.mana);
    return digest.value();
}

bool treats_its_provider_apart(const Aura& aura) {
    return aura.filter.admits_relation(relation_to_itself) !=
           aura.filter.admits_relation(trait::own | trait::not_self);
}

CachedStats make_entry(const Ruleset& rules, const Loadout& loadout, const Research& research,
                       Amount handicap, Statuses from_buffs) {
    CachedStats entry;
    static_cast<DerivedStats&>(entry) = derive_stats(rules, loadout, research, from_buffs, handicap);
    entry.from_buffs = from_buffs;
    entry.loadout = loadout;
    entry.loadout_hash = hash_of(loadout);
    entry.has_auras = !entry.auras.empty();
    entry.has_source_art = !entry.sources.empty() || !entry.flames.empty();
    entry.has_pulses = !entry.flames.empty() || !entry.pulses.empty();
    entry.paints_blight = std::ranges::any_of(entry.abilities, paints_blight);
    entry.acts_on_death = std::ranges::any_of(entry.abilities, &AbilityCopy::works_with<part::OnDeath>);
    entry.fits_fast_path = !entry.bases.varies() && std::ranges::none_of(entry.auras, [&](AuraId id) {
        return treats_its_provider_apart(rules.aura(id));
    });
    const VisibleUntil at_rest =
        by_daylight([&](bool day) { return visible_until({}, entry.passives, day); });
    entry.can_fade = at_rest != VisibleUntil{never, never};
    entry.varies_by_daylight =
        entry.bases.varies() || entry.passives.meld_delay_at_night != entry.passives.meld_delay_by_day;
    return entry;
}

}  // namespace

StatsId StatsCache::acquire(const Ruleset& rules, const Loadout& loadout, const Research& research,
                            Amount handicap, Statuses from_buffs) {
    // Only the upgrades that matter are in the key, so that players share entries where they can.
    relevant_.clear();
    if (!research.empty() && !loadout.scenery) {
        const UnitType& type = *rules.unit(loadout.type);
        std::ranges::copy_if(research, std::back_inserter(relevant_),
                             [&](UpgradeLevel each) { return matters_to(rules, type, each.upgrade); });
    }
    if (const auto known = ids_.find(std::tie(loadout, relevant_, handicap, from_buffs));
        known != ids_.end()) {
        ++users_[known->second];
        return known->second;
    }
    if (ids_.size() >= sweep_at_) forget_unused();
    if (free_.empty()) {
        free_.push_back(static_cast<StatsId>(entries_.size()));
        entries_.emplace_back();
        users_.push_back(0);
    }
    const StatsId id = free_.back();
    free_.pop_back();
    entries_[id] = make_entry(rules, loadout, relevant_, handicap, from_buffs);
    users_[id] = 1;
    ids_.emplace(std::tuple(loadout, relevant_, handicap, from_buffs), id);
    return id;
}

bool StatsCache::is_changed_by(const Ruleset& rules, Rawcode upgrade) const {
    for (StatsId id = 0; id < entries_.size(); ++id) {
        const UnitType* type = entries_[id].type;
        if (users_[id] != 0 && type != nullptr && matters_to(rules, *type, upgrade)) return true;
    }
    return false;
}

void StatsCache::forget_unused() {
    // Unused entries stay until they are many, since the next spawn often wants one of them again.
    constexpr std::size_t spare_entries = 4096;
    std::erase_if(ids_, [&](const auto& entry) {
        if (users_[entry.second] == 0) free_.push_back(entry.second);
        return users_[entry.second] == 0;
    });
    sweep_at_ = 2 * ids_.size() + spare_entries;
}

}  // namespace aurasim

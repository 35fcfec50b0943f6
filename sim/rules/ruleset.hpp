#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/base/geometry.hpp"
#include "sim/rules/definitions.hpp"
#include "sim/rules/families.hpp"
#include "sim/rules/target_mask.hpp"

namespace aurasim {

/// Indexes into a Ruleset. They mean nothing outside it, so files and hashes never hold them.
using AuraId = std::uint32_t;
using GroupId = std::uint32_t;
using ArtId = std::uint32_t;

inline constexpr ArtId no_art = 0;

/// Bits that say what the tick must update when a unit gains or loses an aura.
struct Changes {
    static constexpr unsigned rates = 1, speed = 2, art = 4;
};

/// Auras that do not add to one another.
struct Group {
    const Family* family = nullptr;
    Rawcode buff;  ///< Only when stacking is by buff.
};

/// One rank of one aura ability, in the form that the tick reads. What it reads most comes first.
struct Aura {
    GroupId group = 0;
    unsigned changes = 0;
    const Family* family = nullptr;
    Rawcode buff;
    ArtId recipient_art = no_art;
    bool live = false;
    Gift gift;
    TargetFilter filter;
    std::int64_t area_squared = 0;
    Distance reach = 0;  ///< Area, rounded down and held to the world's size.
    Rawcode ability;
    int rank = 1;
    ArtId source_art = no_art;
    bool has_source_slot = false;
    Amount area;
    Traits mask = 0;
    Amount boost;  ///< What research has added to DataA. Each boost of a rank is an Aura of its own.

    [[nodiscard]] Amount authored_a() const { return gift.terms[gift.lead_term].value - boost; }
};

inline Distance collision_of(const UnitType& type) {
    return std::clamp<Distance>(to_distance(type.collision), 0, coordinate_limit);
}

/// The rules of a match: Definitions, checked and indexed. Immutable, so any number of worlds share one.
class Ruleset {
public:
    /// Throws InputError if the definitions contradict themselves.
    explicit Ruleset(Definitions definitions);
    Ruleset(const Ruleset&) = delete;
    Ruleset& operator=(const Ruleset&) = delete;
    ~Ruleset() = default;

    [[nodiscard]] const Definitions& definitions() const { return definitions_; }
    [[nodiscard]] const Switches& switches() const { return definitions_.switches; }
    [[nodiscard]] const Constants& constants() const { return definitions_.constants; }
    [[nodiscard]] const Corrections& corrections() const { return definitions_.corrections; }

    /// How much further than its Area an aura or a spell reaches a unit of this type, and the most for any
    /// type.
    [[nodiscard]] Distance edge_of(const UnitType& type) const {
        return switches().range_reaches_edges() ? collision_of(type) : 0;
    }
    [[nodiscard]] Distance widest_edge() const { return widest_edge_; }
    /// The greatest `collision`, which counts for weapons under both sets of rules.
    [[nodiscard]] Distance widest_collision() const { return widest_collision_; }

    /// Each is null for an unknown id.
    [[nodiscard]] const UnitType* unit(Rawcode id) const { return find_by_id(definitions_.units, id); }
    [[nodiscard]] const Ability* ability(Rawcode id) const { return find_by_id(definitions_.abilities, id); }
    [[nodiscard]] const Buff* buff(Rawcode id) const { return find_by_id(definitions_.buffs, id); }
    [[nodiscard]] const Item* item(Rawcode id) const { return find_by_id(definitions_.items, id); }
    [[nodiscard]] const Upgrade* upgrade(Rawcode id) const { return find_by_id(definitions_.upgrades, id); }
    [[nodiscard]] bool is_scenery(Rawcode id) const;
    [[nodiscard]] bool is_tree(Rawcode id) const;
    /// Whether some item or spellbook holds the ability.
    [[nodiscard]] bool may_be_on_an_item(Rawcode ability) const;

    /// Whether some ability requires this upgrade.
    [[nodiscard]] bool is_required(Rawcode upgrade) const;

    /// Sorted by group, then alias, then falling rank. That is the order in which stacking breaks ties.
    [[nodiscard]] std::span<const Aura> auras() const { return auras_; }
    [[nodiscard]] const Aura& aura(AuraId id) const { return auras_[id]; }
    [[nodiscard]] std::optional<AuraId> find_aura(Rawcode ability, int rank) const;

    /// The same rank as `aura`, with a boost that some upgrade gives it.
    [[nodiscard]] AuraId boosted(AuraId aura, Amount boost) const;

    /// Groups are sorted by family code, then buff.
    [[nodiscard]] const Group& group(GroupId id) const { return groups_[id]; }
    [[nodiscard]] std::size_t group_count() const { return groups_.size(); }
    [[nodiscard]] std::optional<GroupId> find_group(Rawcode family, Rawcode buff) const;

    /// Equal art has one id. Art with no model is `no_art`.
    [[nodiscard]] std::span<const Art> arts() const { return arts_; }
    [[nodiscard]] const Art& art(ArtId id) const { return arts_[id]; }
    [[nodiscard]] std::optional<ArtId> find_art(const Art& art) const;
    [[nodiscard]] ArtId art_of_buff(Rawcode id) const;

    /// Equal for art with the same model, whatever its attachment and sound.
    [[nodiscard]] ArtId model_of(ArtId id) const { return models_[id]; }
    [[nodiscard]] std::uint64_t art_hash(ArtId id) const { return art_hashes_[id]; }

private:
    void number_groups();
    void compile_auras();
    Aura compile_aura(const Ability& ability, int rank, Amount boost);
    ArtId intern(const Art& art);

    Definitions definitions_;
    Distance widest_edge_ = 0;
    Distance widest_collision_ = 0;
    std::vector<Rawcode> item_abilities_;
    std::vector<Group> groups_;
    std::vector<Aura> auras_;
    std::vector<Art> arts_{Art{}};
    std::vector<ArtId> models_{no_art};
    std::vector<std::uint64_t> art_hashes_{0};
    std::map<Art, ArtId> art_ids_;
    std::vector<ArtId> buff_arts_;  // One for each buff.
    std::vector<Rawcode> required_upgrades_;
    std::unordered_map<Rawcode, std::vector<AuraId>> auras_by_rank_;
};

/// "Footman (hfoo)", or the bare id when there is no name.
std::string name_and_id(std::string_view name, Rawcode id);

/// The same for a unit type, an ability, a buff, an item or an upgrade.
template <class Definition>
std::string name_of(const Definition& definition) {
    return name_and_id(definition.name, definition.id);
}

}  // namespace aurasim

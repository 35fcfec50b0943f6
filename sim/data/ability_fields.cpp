#include "sim/data/ability_fields.hpp"

#include <fmt/format.h>

#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/coverage.hpp"
#include "sim/rules/families.hpp"
#include "sim/rules/passives.hpp"

namespace aurasim {
namespace {

/// The Data slot that holds the radius in the Reign of Chaos layout, for each code whose Area is empty there.
constexpr auto roc_radii = std::to_array<std::pair<Rawcode, DataSlot>>(
    {{blight_code, data_c}, {"AIha"_id, data_b}, {"AImr"_id, data_b}, {"AIra"_id, data_c}});

/// Reign of Chaos has four Data slots, and keeps these values in the last.
constexpr auto in_last_roc_slot = std::to_array<std::pair<Rawcode, DataSlot>>(
    {{blight_code, data_b}, {"AEme"_id, data_e}, {"Astn"_id, data_e}});

/// For these codes, Reign of Chaos has the time between waves in Dur, and not in Cast.
constexpr std::array period_in_roc_duration{"AHbz"_id};

/// Which id of a BuffID list counts. A salve or a clarity lists three: for both, for life and for mana.
Rawcode pick_buff(const GameData& data, Rawcode ability, int rank, const Field& list) {
    const std::vector<Rawcode> ids = ids_in(list);
    std::size_t place = 0;
    const AbilityRow* row = find_ability_row(code_of(data, ability));
    if (const part::GiveBuff* buff = row != nullptr ? row->find_buff(part::GiveBuff::Id::by_pool) : nullptr) {
        const auto gives = [&](part::Number number) {
            return Amount::parse(trim(data_of(data, ability, number.slot, rank).text)).value_or(zero) != zero;
        };
        if (gives(buff->life) != gives(buff->mana)) place = gives(buff->life) ? 1 : 2;
    }
    return ids.empty() ? Rawcode() : ids[place < ids.size() ? place : 0];
}

Rawcode default_buff_of(Rawcode code, const Switches& switches) {
    if (const AbilityRow* row = find_ability_row(code)) return row->default_buff;
    const Family* family = find_family(code);
    const bool has_one = family != nullptr && (switches.roc_compat || !family->default_buff_is_roc_compat);
    return has_one ? family->default_buff : Rawcode();
}

/// The items of a profile list, which may be in quotes as a whole or one by one.
std::vector<std::string> profile_items(const Field& list) {
    std::string text(list.text);
    std::erase(text, '"');
    const std::vector<std::string_view> items = split_list(text);
    if (items.size() > limits::list_items) {
        throw InputError(fmt::format("{}: {} has {} items, more than the limit of {}", list.place(),
                                     list.column, items.size(), limits::list_items));
    }
    return {items.begin(), items.end()};
}

}  // namespace

std::vector<Rawcode> ids_in(const Field& list) {
    std::vector<Rawcode> ids;
    for (const std::string_view item : split_list(list.text)) {
        if (const Rawcode id = Rawcode::from_bytes(item); id && !is_no_value(item)) ids.push_back(id);
    }
    if (ids.size() > limits::list_items) {
        throw InputError(fmt::format("{}: {} lists {} ids, more than the limit of {}", list.place(),
                                     list.column, ids.size(), limits::list_items));
    }
    return ids;
}

Rawcode code_of(const GameData& data, Rawcode ability) {
    const Rawcode code = Rawcode::from_bytes(trim(data.cell(ObjectKind::ability, ability, "code").text));
    return code ? code : data.base_of(ObjectKind::ability, ability);
}

Field mask_of(const GameData& data, Rawcode ability, int rank) {
    Field own = data.rank_cell(ability, "targs", rank);
    if (own) return own;
    Field shared = data.cell(ObjectKind::ability, ability, "targs");
    return shared ? shared : own;
}

Field area_of(const GameData& data, Rawcode ability, int rank) {
    Field area = data.rank_cell(ability, "Area", rank);
    if (area || !data.has_roc_layout()) return area;
    for (const auto& [code, slot] : roc_radii) {
        if (code == code_of(data, ability)) return data_of(data, ability, slot, rank);
    }
    return area;
}

Field data_of(const GameData& data, Rawcode ability, DataSlot slot, int rank) {
    const bool has_moved = data.has_roc_layout() &&
                           std::ranges::count(in_last_roc_slot, std::pair(code_of(data, ability), slot)) != 0;
    return data.rank_cell(ability, data_columns.at(has_moved ? data_d : slot), rank);
}

void move_roc_period(Rawcode code, Rank& rank) {
    if (rank.cast || std::ranges::count(period_in_roc_duration, code) == 0) return;
    rank.cast = std::exchange(rank.duration, zero);
    rank.hero_duration = zero;
}

std::vector<UpgradeLevel> requirements_of(const GameData& data, Rawcode ability) {
    const std::vector<std::string> names =
        profile_items(data.profile_list(ObjectKind::ability, ability, "Requires"));
    if (names.empty() || !data.cell(ObjectKind::ability, ability, "checkDep").number(ability.text())) {
        return {};
    }
    Field amount = data.profile_list(ObjectKind::ability, ability, "Requiresamount");
    const std::vector<std::string> amounts = profile_items(amount);
    std::vector<UpgradeLevel> requirements;
    for (std::size_t place = 0; place < names.size(); ++place) {
        // Anything but an upgrade, such as a building, is taken as met.
        const Rawcode upgrade = Rawcode::from_bytes(names[place]);
        if (!data.has(ObjectKind::upgrade, upgrade)) continue;
        std::int64_t level = 1;
        if (place < amounts.size() && !is_no_value(amounts[place])) {
            amount.text = amounts[place];
            level = amount.number(ability.text()).floor();
        }
        if (level < 1) continue;
        requirements.push_back(
            {upgrade, static_cast<int>(std::min<std::int64_t>(level, limits::upgrade_levels + 1))});
    }
    return requirements;
}

BuffChoice buff_of(const GameData& data, Rawcode ability, int rank, const Switches& switches) {
    using Reason = BuffChoice::Reason;
    const Field own = data.rank_cell(ability, "BuffID", rank);
    if (const Rawcode buff = pick_buff(data, ability, rank, own)) return {buff, Reason::own_rank, own};

    const Rawcode code = code_of(data, ability);
    if (!is_simulated_code(code)) return {};
    const Field inherited = data.rank_cell(code, "BuffID", 1);
    if (const Rawcode buff = pick_buff(data, ability, rank, inherited))
        return {buff, Reason::code_row, inherited};
    if (const Rawcode buff = default_buff_of(code, switches)) return {buff, Reason::by_default, {}};
    return {};
}

std::string name_of(const GameData& data, ObjectKind kind, Rawcode id) {
    constexpr std::size_t longest_name = 120;
    Field name = data.profile(kind, id, kind == ObjectKind::buff ? "Bufftip" : "Name");
    if (!name && kind == ObjectKind::buff) name = data.profile(kind, id, "EditorName");
    return valid_utf8(trim(strip_colour_codes(name.text.substr(0, limits::text_bytes))), longest_name);
}

}  // namespace aurasim

#include "sim/analysis/find_by_name.hpp"

#include "sim/base/text.hpp"

namespace aurasim {
namespace {

std::vector<NamedObject> named_objects(const Definitions& all) {
    std::vector<NamedObject> objects;
    const auto add = [&](const auto& rows, std::string_view kind) {
        for (const auto& row : rows) objects.push_back({row.id, row.name, kind});
    };
    for (const Ability& ability : all.abilities)
        objects.push_back(
            {ability.id, ability.name, find_family(ability.code) != nullptr ? "aura" : "ability"});
    std::stable_partition(objects.begin(), objects.end(),
                          [](const NamedObject& object) { return object.kind == "aura"; });
    add(all.units, "unit");
    add(all.items, "item");
    add(all.upgrades, "upgrade");
    add(all.buffs, "buff");
    return objects;
}

}  // namespace

std::vector<NamedObject> find_by_name(const Ruleset& rules, std::string_view typed) {
    const std::string wanted = lower(trim(typed));
    if (wanted.empty()) return {};
    std::vector<NamedObject> found = named_objects(rules.definitions());
    std::erase_if(
        found, [&](const NamedObject& each) { return lower(each.name).find(wanted) == std::string::npos; });
    const auto is_longer = [&](const NamedObject& each) { return each.name.size() > wanted.size(); };
    if (!std::ranges::all_of(found, is_longer)) std::erase_if(found, is_longer);
    return found;
}

std::string suggest_name(const Ruleset& rules, std::string_view typed) {
    std::vector<std::string> names;
    for (NamedObject& object : named_objects(rules.definitions())) names.push_back(std::move(object.name));
    return suggest(typed, names);
}

}  // namespace aurasim

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "server/cli/carriage.hpp"
#include "server/cli/inputs.hpp"
#include "server/output/output.hpp"
#include "server/output/text_table.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json.hpp"
#include "sim/analysis/aura_list.hpp"
#include "sim/analysis/find_by_name.hpp"
#include "sim/analysis/lint.hpp"
#include "sim/base/text.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

pb::AuraListing to_proto(const Ruleset& rules, const ListedAura& aura) {
    pb::AuraListing message;
    message.set_ability(aura.ability->id.text());
    message.set_code(aura.ability->code.text());
    message.set_name(aura.ability->name);
    message.set_family(std::string(aura.family->name));
    add_carriers(aura.carriage, *message.mutable_carriers());
    for (const Rawcode book : aura.carriage.books) message.add_books(book.text());
    if (aura.carriage.in_script) message.set_in_script(*aura.carriage.in_script);
    message.set_changed(aura.is_changed);
    for (const Family* other : families_that_add_to(*aura.family))
        message.add_stacks_with(other->code.text());
    for (const Aura* rank : aura.ranks) {
        pb::AuraListing::Rank& entry = *message.add_ranks();
        entry.set_rank(rank->rank);
        entry.set_gives(describe_gift(*aura.family, rank->gift));
        entry.set_area(rank->area.to_double());
        entry.set_buff(rank->buff.text());
        for (const std::string& word : words_of(rank->mask)) entry.add_mask(word);
        entry.set_group(aura.family->code.text() + rules.group(rank->group).buff.text());
    }
    return message;
}

/// Prints a table for each family.
class AuraTables {
public:
    /// `in_use` is all that the map uses, of which `print` may be given only some.
    AuraTables(const Ruleset& rules, const std::vector<ListedAura>& in_use, bool all)
        : rules_(rules), most_named_(all ? limits::list_items : 4), most_rows_(all ? limits::ranks : 6) {
        for (const ListedAura& aura : in_use) {
            for (const Aura* rank : aura.ranks) members_[rank->group].insert(aura.ability->id);
        }
    }

    /// They are of one family.
    void print(std::span<const ListedAura> auras) const {
        const Family& family = *auras.front().family;
        print_line(fmt::format("{} family ({})", family.name, family.code.text()));
        std::vector<std::string_view> others;
        for (const Family* other : families_that_add_to(family)) others.push_back(other->name);
        print_line(by_buff() ? "  These stack with one another where their buffs differ."
                             : "  These do not stack with one another: the strongest counts.");
        if (!others.empty())
            print_line(fmt::format("  They stack with these families, which change the same stats: {}.",
                                   fmt::join(others, ", ")));
        TextTable table;
        table.add({"Aura", "Rank", "Area", "Buff", "Gives"});
        for (const ListedAura& aura : auras) add_aura(aura, table);
        table.print("  ");
        print_line("");
    }

private:
    [[nodiscard]] bool by_buff() const { return rules_.switches().stacking == Stacking::buff; }

    void add_aura(const ListedAura& aura, TextTable& table) const {
        std::vector<std::vector<std::string>> rows = rank_rows(aura);
        rows.front().front() = name_of(*aura.ability);
        for (std::vector<std::string>& row : rows) table.add(std::move(row));
        table.add({"    carried by " + describe_carriage(rules_, aura.carriage, most_named_)});
        if (!by_buff()) return;
        std::set<GroupId> groups;
        for (const Aura* rank : aura.ranks) groups.insert(rank->group);
        for (const GroupId group : groups) {
            const auto members = members_.find(group);
            if (members == members_.end()) continue;
            const std::size_t count = members->second.size() - members->second.count(aura.ability->id);
            std::vector<std::string> named;
            for (auto other = members->second.begin(); named.size() < std::min(count, 2 * most_named_);
                 ++other) {
                if (*other != aura.ability->id) named.push_back(other->text());
            }
            if (count == 0) continue;
            table.add(
                {fmt::format("    does not stack with {}{}", fmt::join(named, ", "),
                             count > named.size() ? fmt::format(" and {} more", count - named.size()) : "")});
        }
    }

    /// Ranks that are the same share a row.
    [[nodiscard]] std::vector<std::vector<std::string>> rank_rows(const ListedAura& aura) const {
        std::vector<std::vector<std::string>> rows;
        int first = 1;
        for (const Aura* rank : aura.ranks) {
            std::vector<std::string> row{"", std::to_string(rank->rank), rank->area.text(),
                                         rank->buff ? rank->buff.text() : "-",
                                         describe_gift(*aura.family, rank->gift)};
            if (!rows.empty() && std::equal(row.begin() + 2, row.end(), rows.back().begin() + 2)) {
                rows.back()[1] = fmt::format("{}-{}", first, rank->rank);
            } else {
                first = rank->rank;
                rows.push_back(std::move(row));
            }
        }
        if (rows.size() > most_rows_) {
            const auto cut = rows.begin() + static_cast<std::ptrdiff_t>(most_rows_) - 2;
            *cut = {"", "...", "", "", "(--all shows every rank)"};
            rows.erase(cut + 1, rows.end() - 1);
        }
        return rows;
    }

    const Ruleset& rules_;
    std::size_t most_named_, most_rows_;
    std::map<GroupId, std::set<Rawcode>> members_;
};

std::vector<ListedAura> find_auras(const Game& game, const Carriers& carriers, const std::string& typed) {
    std::vector<ListedAura> found = list_auras(game, carriers, true);
    const auto fits = [&, part = lower(trim(typed))](Rawcode id, const std::string& name) {
        return id.text() == typed || lower(name).find(part) != std::string::npos;
    };
    const auto is_other = [&](const ListedAura& aura) { return !fits(aura.ability->id, aura.ability->name); };
    if (std::ranges::all_of(found, is_other)) {
        std::erase_if(found, [&](const ListedAura& aura) {
            return std::ranges::none_of(aura.carriage.carriers,
                                        [&](const Carrier& each) { return fits(each.type, each.name); });
        });
    } else {
        std::erase_if(found, is_other);
    }
    if (found.empty()) {
        throw InputError(
            fmt::format("no aura, and nothing that carries one, has the id or the name {}{}", quote(typed),
                        find_by_name(*game.rules, typed).empty() ? suggest_name(*game.rules, typed) : ""));
    }
    return found;
}

}  // namespace

Exit print_auras(const CommonOptions& common, const std::string& id_or_name, bool all) {
    const Game game = open_game(common);
    const Carriers carriers(game);
    if (!carriers.script_fault().empty())
        log::warning(carriers.script_fault() + ", so what its script names is not known");
    const std::vector<ListedAura> in_use = list_auras(game, carriers, all);
    const std::vector<ListedAura> shown =
        id_or_name.empty() ? in_use : find_auras(game, carriers, id_or_name);
    if (common.json) {
        for (const ListedAura& aura : shown) write_output(to_json(to_proto(*game.rules, aura)) + '\n');
        return Exit::done;
    }
    const AuraTables tables(*game.rules, in_use, all);
    for (auto first = shown.begin(); first != shown.end();) {
        const auto end = std::find_if(first, shown.end(),
                                      [&](const ListedAura& aura) { return aura.family != first->family; });
        tables.print({std::exchange(first, end), end});
    }
    const auto uncarried =
        std::ranges::count_if(shown, [](const ListedAura& aura) { return aura.carriage.carriers.empty(); });
    print_line(fmt::format("{}{}; {} that no unit or item carries", counted(shown.size(), "aura"),
                           game.map && !all && id_or_name.empty()
                               ? " that the map changes or uses (--all has the game's others)"
                               : "",
                           uncarried));
    return Exit::done;
}

}  // namespace aurasim

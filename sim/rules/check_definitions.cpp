#include "sim/rules/check_definitions.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/upgrade_effects.hpp"

namespace aurasim {
namespace {

void require(bool holds, std::string_view otherwise) {
    if (!holds) throw InputError(fmt::format("the rules are not usable: {}", otherwise));
}

template <class Rows, class Projection>
void require_ascending(const Rows& rows, Projection id_of) {
    require(std::ranges::adjacent_find(rows, std::greater_equal{}, id_of) == rows.end(),
            "ids are repeated or out of order");
}

/// Opening a book also opens the books in it, so a few books that hold each other can add up to very many
/// abilities. This bounds that number, taking each book at whichever of its ranks holds the most.
void check_books(const Definitions& definitions) {
    struct Book {
        std::size_t largest = 0;
        std::set<Rawcode> inner_books;
        Rawcode opened_within;
        std::size_t held_in_all = 0;
    };
    std::map<Rawcode, Book> books;
    for (const Ability& ability : definitions.abilities) {
        if (ability.code != spellbook_code) continue;
        Book& book = books[ability.id];
        for (const Rank& rank : ability.ranks) {
            book.largest = std::max(book.largest, rank.holds.size());
            for (const Rawcode id : rank.holds) {
                if (find_by_id(definitions.abilities, id)->code == spellbook_code)
                    book.inner_books.insert(id);
            }
        }
    }
    for (const auto& [outermost, ignored] : books) {
        std::size_t held = 0;
        for (std::vector<Rawcode> unopened{outermost}; !unopened.empty();) {
            Book& book = books.at(unopened.back());
            unopened.pop_back();
            if (std::exchange(book.opened_within, outermost) == outermost) continue;
            held += std::max(book.largest, book.inner_books.size());
            if (held > limits::abilities_in_a_book) {
                throw InputError(
                    fmt::format("the spellbook {} holds more than {} abilities with the books in it, "
                                "the limit; shorten its DataA or theirs",
                                outermost.text(), limits::abilities_in_a_book));
            }
            unopened.insert(unopened.end(), book.inner_books.begin(), book.inner_books.end());
        }
        books.at(outermost).held_in_all = held;
    }

    const auto check_list = [&](Rawcode owner, const std::vector<Rawcode>& abilities) {
        std::size_t held = 0;
        for (const Rawcode id : abilities) held += books.contains(id) ? books.at(id).held_in_all : 0;
        if (held <= limits::abilities_in_a_book) return;
        throw InputError(fmt::format(
            "the spellbooks of {} hold more than {} abilities together, the limit; shorten its abilList",
            owner.text(), limits::abilities_in_a_book));
    };
    for (const UnitType& type : definitions.units) check_list(type.id, type.abilities);
    for (const Item& item : definitions.items) check_list(item.id, item.abilities);
}

void check_upgrades(const Definitions& definitions) {
    require_ascending(definitions.upgrades, &Upgrade::id);
    for (const Upgrade& upgrade : definitions.upgrades) {
        require(upgrade.max_level >= 1 && std::ssize(upgrade.effects) <= effects_per_upgrade,
                "an upgrade has no level or too many effects");
        for (const UpgradeEffect& effect : upgrade.effects) {
            require(find_upgrade_effect(effect.kind) != nullptr, "an upgrade has an unknown effect");
        }
        require(upgrade.max_level <= most_levels(upgrade), "an upgrade has too many levels");
    }
    const auto is_known = [&](Rawcode id) { return find_by_id(definitions.upgrades, id) != nullptr; };
    for (const UnitType& type : definitions.units) {
        require_ascending(type.upgrades, std::identity{});
        require(std::ranges::all_of(type.upgrades, is_known), "a unit lists an unknown upgrade");
    }
    for (const Ability& ability : definitions.abilities) {
        require(ability.requirements.size() <= limits::list_items &&
                    std::ranges::all_of(ability.requirements, is_known, &UpgradeLevel::upgrade),
                "an ability requires an unknown upgrade");
    }
}

}  // namespace

void check_definitions(const Definitions& definitions) {
    require(definitions.switches.players == 12 || definitions.switches.players == 24,
            "players must be 12 or 24");
    require(definitions.corrections.least_life > zero && definitions.corrections.least_life <= one,
            "the least life must be above 0, and at most 1");
    const Amount shortest = Amount::millionths(1);
    require(definitions.constants.day_length >= shortest && definitions.constants.day_hours >= shortest,
            "DayLength and DayHours must be above 0");
    require_ascending(definitions.units, &UnitType::id);
    require_ascending(definitions.abilities, &Ability::id);
    require_ascending(definitions.buffs, &Buff::id);
    require_ascending(definitions.items, &Item::id);
    require_ascending(definitions.scenery, std::identity{});
    require_ascending(definitions.trees, std::identity{});
    const auto all_known = [&](const std::vector<Rawcode>& ids) {
        return ids.size() <= limits::list_items && std::ranges::all_of(ids, [&](Rawcode id) {
                   return find_by_id(definitions.abilities, id) != nullptr;
               });
    };
    for (const UnitType& type : definitions.units) {
        require(all_known(type.abilities) && all_known(type.hero_abilities),
                "a unit lists an unknown ability");
    }
    for (const Item& item : definitions.items) {
        require(all_known(item.abilities), "an item lists an unknown ability");
        require(item.uses >= 0 && item.uses <= limits::item_uses, "an item has too few or too many uses");
    }
    std::size_t ranks = 0;
    for (const Ability& ability : definitions.abilities) {
        ranks += ability.ranks.size();
        require(ability.levels >= 1 && ability.levels <= limits::ranks && ranks <= limits::ranks_in_all,
                "an ability has too few or too many ranks");
        require(ability.ranks.empty() || std::ssize(ability.ranks) == ability.levels,
                "an ability lacks some of its ranks");
        for (const Rank& rank : ability.ranks)
            require(all_known(rank.holds), "a book holds an unknown ability");
    }
    check_books(definitions);
    check_upgrades(definitions);
}

}  // namespace aurasim

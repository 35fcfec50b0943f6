// The checks for ids that have no row. One missing row is one finding, however many objects name it.
#include <fmt/format.h>

#include <set>

#include "sim/analysis/lint_report.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/passives.hpp"

namespace aurasim {
namespace {

constexpr std::size_t most_ids_told = 8;

/// The ids without a row, and the objects that name each.
class MissingRows {
public:
    MissingRows(LintReport& report, Check check, std::string_view noun)
        : report_(report), check_(check), noun_(noun) {}

    void add(Rawcode missing, ObjectKind kind, Rawcode id, const Field& field) {
        std::vector<User>& users = users_[missing];
        if (users.empty() || users.back().id != id)
            users.push_back({kind, id, field, kind == ObjectKind::ability && !report_.excuse(id).empty()});
    }

    void finish() {
        // Many missing rows of one sort are more likely one mistake: their table is missing, or was stripped.
        constexpr std::size_t most_told_apart = 5;
        std::map<Sort, std::vector<Rawcode>> by_sort;
        for (auto& [missing, users] : users_) {
            std::ranges::stable_sort(users, {}, &User::is_harmless);
            by_sort[sort_of(missing, users)].push_back(missing);
        }
        for (const auto& [sort, all] : by_sort) {
            if (all.size() > most_told_apart && sort != Sort::just_set) {
                report(all, sort == Sort::stock ? Check::stripped_rows : check_, true);
                continue;
            }
            std::map<std::vector<Rawcode>, std::vector<Rawcode>> by_users;
            for (const Rawcode missing : all) {
                std::vector<Rawcode> ids;
                for (const User& user : users_[missing]) ids.push_back(user.id);
                by_users[ids].push_back(missing);
            }
            for (const auto& [users, missing] : by_users) report(missing, check_, false);
        }
    }

private:
    struct User {
        ObjectKind kind;
        Rawcode id;
        Field field;
        bool is_harmless;
    };

    enum class Sort : std::uint8_t { just_set, harmless, custom, stock };

    static Sort sort_of(Rawcode missing, const std::vector<User>& users) {
        if (std::ranges::any_of(users, [](const User& user) { return user.field.file == "--set"; }))
            return Sort::just_set;
        if (users.front().is_harmless) return Sort::harmless;
        // The editor numbers new objects from A000 on.
        return missing.bytes().find_first_of("0123456789") == 1 ? Sort::custom : Sort::stock;
    }

    void report(const std::vector<Rawcode>& missing, Check check, bool is_wholesale) {
        std::vector<std::string> names;
        std::set<std::string> others;
        const User* first = &users_[missing.front()].front();
        for (const Rawcode id : missing) {
            names.push_back(id.text());
            for (const User& user : users_[id]) others.insert(user.id.text());
        }
        others.erase(first->id.text());
        const std::string rest = first_of(std::vector(others.begin(), others.end()), most_ids_told);
        const std::string message =
            is_wholesale
                ? fmt::format("it and {} name {} with no row, so a table is probably missing or stripped: {}",
                              counted(others.size(), "other"), fmt::format("{} {}", names.size(), noun_),
                              first_of(names, most_ids_told))
                : fmt::format("{} names {}, which {} no row{}", first->field.column,
                              first_of(names, most_ids_told), names.size() == 1 ? "has" : "have",
                              rest.empty() ? "" : "; also named by " + rest);
        report_.add(check, first->kind, first->id, first->field, message);
    }

    LintReport& report_;
    Check check_;
    std::string_view noun_;
    std::map<Rawcode, std::vector<User>> users_;
};

/// With a map, a list that it left as it was is not its fault.
bool is_in_scope(const LintReport& report, const Field& field) {
    return !report.has_map() || is_users_own(field);
}

void lint_ability_lists(LintReport& report) {
    MissingRows missing(report, Check::unknown_ability, "abilities");
    const auto check = [&](ObjectKind kind, Rawcode id, const Field& list) {
        for (const Rawcode ability : ids_in(list)) {
            if (report.rules().ability(ability) == nullptr && is_in_scope(report, list))
                missing.add(ability, kind, id, list);
        }
    };
    const Definitions& all = report.rules().definitions();
    for (const UnitType& type : all.units) {
        for (const char* column : {"abilList", "heroAbilList"})
            check(ObjectKind::unit, type.id, report.data().cell(ObjectKind::unit, type.id, column));
    }
    for (const Item& item : all.items)
        check(ObjectKind::item, item.id, report.data().cell(ObjectKind::item, item.id, "abilList"));
    for (const Ability& book : all.abilities) {
        for (int rank = 1; book.code == spellbook_code && rank <= book.levels; ++rank)
            check(ObjectKind::ability, book.id, report.data().rank_cell(book.id, "DataA", rank));
    }
    missing.finish();
}

void lint_buffs(LintReport& report) {
    if (report.data().file(ObjectKind::buff).empty()) return;
    MissingRows missing(report, Check::buff_without_row, "buffs");
    for (const Aura& aura : report.rules().auras()) {
        if (!aura.buff || report.data().has(ObjectKind::buff, aura.buff)) continue;
        const Field named = buff_of(report.data(), aura.ability, aura.rank, report.rules().switches()).field;
        if (named && is_in_scope(report, named))
            missing.add(aura.buff, ObjectKind::ability, aura.ability, named);
    }
    missing.finish();
}

}  // namespace

void lint_references(LintReport& report) {
    lint_ability_lists(report);
    lint_buffs(report);
}

}  // namespace aurasim

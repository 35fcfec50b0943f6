#include "sim/words/unknown_ids.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// A batch may hold thousands of wrong ids, so most candidates must be ruled out quickly.
class SharedLetters {
public:
    explicit SharedLetters(std::string_view typed) {
        for (const char letter : typed) typed_.at(fold(static_cast<std::uint8_t>(letter))) = 1;
    }

    /// Whether at most one of the id's letters is missing from what was typed.
    [[nodiscard]] bool is_near(Rawcode id) const {
        int shared = 0;
        for (const unsigned shift : {0U, 8U, 16U, 24U}) shared += typed_[fold(id.value() >> shift)];
        return shared >= 3;
    }

private:
    /// The same for both cases of a letter.
    static std::size_t fold(std::uint32_t letter) { return (letter | 0x20U) & 0xFFU; }

    std::array<std::uint8_t, 256> typed_{};
};

template <class Row>
std::string not_among(const std::vector<Row>& rows, std::string_view noun, std::string_view typed) {
    if (typed.empty()) return fmt::format("no {} is named", noun);
    const std::string unknown = fmt::format("the data has no {} {}", noun, quote(typed));
    std::vector<std::string> ids;
    const SharedLetters letters(typed);
    for (const Row& row : rows) {
        if (row.name.size() == typed.size() && same_ignoring_case(row.name, typed)) {
            return fmt::format("{}; did you mean {}, the id of {}?", unknown, quote(row.id.text()), row.name);
        }
        if (typed.size() <= 6 && letters.is_near(row.id)) ids.push_back(row.id.text());
    }
    return unknown + suggest(typed, ids);
}

}  // namespace

std::string unknown_id(const Ruleset& rules, IdKind kind, std::string_view typed) {
    const Definitions& all = rules.definitions();
    if (kind == IdKind::unit) return not_among(all.units, "unit type", typed);
    if (kind == IdKind::buff) return not_among(all.buffs, "simulated buff", typed);
    if (kind == IdKind::upgrade && all.predates_spells()) {
        return "this world carries rules from before research was simulated; start a new one from the game "
               "data";
    }
    if (kind == IdKind::upgrade) return not_among(all.upgrades, "upgrade", typed);
    return kind == IdKind::ability ? not_among(all.abilities, "ability", typed)
                                   : not_among(all.items, "item", typed);
}

}  // namespace aurasim

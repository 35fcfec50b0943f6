#include "sim/rules/target_mask.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace aurasim {
namespace trait {
namespace {

struct Word {
    std::string_view text;
    Traits bits;
};

// Where a word has several spellings, words_of() gives the first. New words go at the end.
// clang-format off
constexpr auto mask_words = std::to_array<Word>({
    {"ground", ground}, {"air", air}, {"structure", structure}, {"ward", ward}, {"tree", tree},
    {"debris", debris}, {"wall", wall}, {"bridge", bridge}, {"decoration", decoration}, {"item", item},
    {"terrain", terrain}, {"none", none},
    {"friend", self | own | ally}, {"allies", self | own | ally}, {"ally", self | own | ally},
    {"self", self}, {"player", own}, {"enemy", enemy}, {"enemies", enemy}, {"neutral", neutral},
    {"notself", not_self}, {"nonself", not_self},
    {"vulnerable", vulnerable}, {"vuln", vulnerable}, {"invulnerable", invulnerable}, {"invu", invulnerable},
    {"hero", hero}, {"nonhero", nonhero},
    {"mechanical", mechanical}, {"organic", organic},
    {"ancient", ancient}, {"nonancient", nonancient},
    {"sapper", sapper}, {"nonsapper", nonsapper},
    {"undead", undead},
    {"alive", alive}, {"dead", dead},
});
// clang-format on

}  // namespace
}  // namespace trait

Traits parse_words(std::string_view list, std::vector<std::string>* unknown) {
    Traits bits = 0;
    for (const std::string_view text : split_list(list)) {
        const auto* word = std::ranges::find_if(trait::mask_words, [&](const trait::Word& known) {
            return same_ignoring_case(known.text, text);
        });
        if (word != trait::mask_words.end()) {
            bits |= word->bits;
        } else if (unknown != nullptr && text != "_" && text != "-") {
            unknown->emplace_back(text);
        }
    }
    return bits;
}

Traits parse_retail_words(std::string_view list, std::vector<std::string>* unknown) {
    Traits bits = 0;
    for (const std::string_view word : split_list(list)) {
        const Traits named = parse_words(word, unknown);
        if ((named & trait::ally) == 0)
            bits |= named;
        else
            bits |= same_ignoring_case(word, "friend") ? trait::own | trait::ally : trait::ally;
    }
    if ((bits & trait::none) != 0) return trait::none | trait::dead;
    if ((bits & trait::kinds) == 0) bits |= trait::ground | trait::air | trait::structure;
    if ((bits & (trait::vulnerable | trait::invulnerable)) == 0) bits |= trait::vulnerable;
    return bits;
}

Traits narrowed_to(Traits mask, Traits traits) {
    for (const Traits row : trait::alternatives) {
        if ((traits & row) == 0) continue;
        const bool contradicts = (mask & row) != 0 && (mask & traits & row) == 0;
        if (contradicts) return trait::dead;
        mask = (mask & ~row) | (traits & row);
    }
    return mask;
}

std::vector<std::string> words_of(Traits traits) {
    std::vector<std::string> result;
    for (const trait::Word& word : trait::mask_words) {
        if ((traits & word.bits) != word.bits) continue;
        result.emplace_back(word.text);
        traits &= ~word.bits;
    }
    // Only the retail rules have a word for allies alone.
    if ((traits & trait::ally) != 0) result.emplace_back("allies");
    return result;
}

std::vector<std::string> all_mask_words() {
    std::vector<std::string> result(trait::mask_words.size());
    std::ranges::transform(trait::mask_words, result.begin(), &trait::Word::text);
    return result;
}

bool is_mask_row(Traits objection) {
    return std::ranges::find(trait::alternatives, objection) != trait::alternatives.end();
}

Traits TargetFilter::objection(Traits recipient) const {
    if ((recipient & nature_.kinds()) == 0) return trait::kinds;
    const Traits refused = recipient & (nature_.forbidden() | forbidden_relations_);
    const auto* row =
        std::ranges::find_if(trait::alternatives, [&](Traits bits) { return (bits & refused) != 0; });
    return row == trait::alternatives.end() ? refused : *row;
}

}  // namespace aurasim

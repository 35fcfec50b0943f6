#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rules/traits.hpp"

namespace aurasim {

/// The bits of a comma list of mask words in any case. Words that mean nothing go to `unknown`, if given.
Traits parse_words(std::string_view list, std::vector<std::string>* unknown = nullptr);

/// The mask as the retail game reads it. There `friend` leaves out the unit itself and `allies` its own
/// player, a mask without a kind or a vulnerability has a default for each, and `none` lets nobody pass.
Traits parse_retail_words(std::string_view list, std::vector<std::string>* unknown = nullptr);

/// The mask, narrowed to the units that have all of `traits`.
Traits narrowed_to(Traits mask, Traits traits);

/// A shortest list of words that parse_words() turns into the same bits, where words for them exist.
std::vector<std::string> words_of(Traits traits);

std::vector<std::string> all_mask_words();

/// Whether TargetFilter::objection() named a row of the mask, and not the family's own condition.
bool is_mask_row(Traits objection);

/// Admits a unit that has one of the wanted kinds and none of the forbidden traits.
class NatureFilter {
public:
    static constexpr Nature all_kinds = trait::kinds | trait::any_kind;

    NatureFilter() = default;
    explicit NatureFilter(Nature bits) : bits_(bits) {}
    NatureFilter(Traits kinds, Traits forbidden) : bits_(static_cast<Nature>(kinds | forbidden)) {}

    /// The kinds are the lowest bits. So the shared bits are from 1 to `all_kinds` exactly when a kind
    /// matches and no forbidden trait does.
    [[nodiscard]] bool admits(Nature recipient) const { return (recipient & bits_) - 1 < all_kinds; }

    [[nodiscard]] Nature bits() const { return bits_; }
    [[nodiscard]] Traits kinds() const { return bits_ & all_kinds; }
    [[nodiscard]] Traits forbidden() const { return bits_ & ~all_kinds; }

private:
    Nature bits_ = trait::any_kind;
};

/// A mask together with a family's own condition. It has two halves: what a unit must be, and how it must be
/// related to the provider. The tick tests the second half once for each player, not for each unit.
class TargetFilter {
public:
    TargetFilter() = default;
    TargetFilter(Traits mask, Traits refused_by_family) {
        // A unit has exactly one bit of each row, other than the kinds. So a row that allows some of its bits
        // passes exactly when the unit has none of its other bits, and all rows can be tested at once.
        Traits forbidden = refused_by_family;
        for (const Traits row : trait::alternatives) {
            if (row != trait::kinds && (mask & row) != 0) forbidden |= row & ~mask;
        }
        nature_ = {(mask & trait::kinds) != 0 ? mask & trait::kinds : trait::any_kind, forbidden};
        forbidden_relations_ = forbidden & ~nature_.forbidden();
    }

    [[nodiscard]] bool admits(Traits recipient) const {
        return nature_.admits(static_cast<Nature>(recipient)) && admits_relation(recipient);
    }
    [[nodiscard]] NatureFilter nature() const { return nature_; }
    [[nodiscard]] bool admits_relation(Traits recipient) const {
        return (recipient & forbidden_relations_) == 0;
    }

    /// Why the recipient is refused: the first mask row that fails, or else the trait that the family
    /// refuses. 0 if it is admitted.
    [[nodiscard]] Traits objection(Traits recipient) const;

private:
    NatureFilter nature_;
    Traits forbidden_relations_ = 0;
};

}  // namespace aurasim

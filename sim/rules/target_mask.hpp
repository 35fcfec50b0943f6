#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rules/traits.hpp"

namespace aurasim {

/// The bits of a comma list of mask words in any case. Words that mean nothing go to `unknown`, if given.
Traits parse_words(std::string_view list, std::vector<std::string>* unknown = nullptr);

/// A shortest list of words that parse_words() turns into the same bits, where words for them exist.
std::vector<std::string> words_of(Traits traits);

std::vector<std::string> all_mask_words();

/// The rows of a mask, each as the bits that are alternatives to one another.
std::span<const Traits> mask_rows();

/// A mask and a family's own condition, reduced to two ANDs.
class TargetFilter {
public:
    TargetFilter() = default;
    TargetFilter(Traits mask, Traits refused_by_family);

    [[nodiscard]] bool admits(Traits recipient) const {
        // Written to need no branch: whom an aura admits is too random to predict.
        return ((recipient & forbidden_) | static_cast<Traits>((recipient & kinds_) == 0)) == 0;
    }

    /// The first mask row that refuses the recipient, else the trait that the family refuses, else 0.
    [[nodiscard]] Traits objection(Traits recipient) const;

private:
    Traits forbidden_ = 0;
    Traits kinds_ = trait::any_kind;
};

}  // namespace aurasim

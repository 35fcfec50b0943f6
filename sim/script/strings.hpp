#pragma once

#include "sim/script/budget.hpp"
#include "sim/script/value.hpp"

#include <deque>
#include <string_view>
#include <unordered_map>

namespace aurasim::script {

/// Every string that a script has made, each once. So equal strings have equal numbers, as in the game.
class Strings {
public:
    explicit Strings(Budget& budget) : budget_(budget), texts_(1) {}

    Value add(std::string_view text) {
        budget_.spend(text.size() / 16);
        if (const auto known = numbers_.find(text); known != numbers_.end())
            return {Value::Kind::string, known->second};
        constexpr std::size_t overhead = 96;
        budget_.take_memory(text.size() + overhead);
        const auto number = static_cast<std::int32_t>(texts_.size());
        numbers_.emplace(texts_.emplace_back(text), number);
        return {Value::Kind::string, number};
    }

    /// Empty for null, and for anything else that is no string.
    const std::string& operator[](Value value) const {
        const auto number = static_cast<std::size_t>(value.bits);
        return texts_[value.kind == Value::Kind::string && number < texts_.size() ? number : 0];
    }

private:
    Budget& budget_;
    std::deque<std::string> texts_;
    std::unordered_map<std::string_view, std::int32_t> numbers_;
};

}  // namespace aurasim::script

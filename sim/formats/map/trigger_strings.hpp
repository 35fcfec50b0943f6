#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace aurasim {

/// The texts of war3map.wts, which other members refer to as `TRIGSTR_007`.
class TriggerStrings {
public:
    /// Skips whatever is not an entry. Texts are cut at limits::text_bytes, since many fields may share one.
    /// An entry that was added before stays.
    void add(std::string_view file, std::string bytes);

    /// The text that `value` refers to, or `value` itself.
    [[nodiscard]] std::string_view resolve(std::string_view value) const;

private:
    std::map<std::uint32_t, std::string> texts_;
};

}  // namespace aurasim

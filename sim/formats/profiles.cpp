#include "sim/formats/profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

std::string_view without_comment(std::string_view value) {
    if (value.find("//") == std::string_view::npos) return value;
    bool in_quotes = false;
    for (std::size_t index = 0; index + 1 < value.size(); ++index) {
        if (value[index] == '"') in_quotes = !in_quotes;
        if (!in_quotes && value[index] == '/' && value[index + 1] == '/') return value.substr(0, index);
    }
    return value;
}

}  // namespace

void Profiles::add(std::string file, std::string bytes) {
    const std::string_view name = texts_.emplace_back(std::move(file));
    Section* section = nullptr;
    for (LineReader lines(texts_.emplace_back(decode_text_file(name, std::move(bytes)))); lines.next();) {
        const std::string_view line = trim(lines.line());
        const bool opens = line.starts_with('[') && line.find(']') != std::string_view::npos;
        const std::size_t equals = line.find('=');
        if (!opens && (section == nullptr || equals == std::string_view::npos || line.starts_with("//"))) {
            continue;
        }

        if (++size_ > limits::profile_entries) {
            throw InputError(fmt::format("{}:{}: the profiles have more than {} entries, the limit", name,
                                         lines.number(), limits::profile_entries));
        }
        if (opens) {
            section = &open_section(line.substr(1, line.find(']') - 1));
        } else {
            section->push_back({trim(line.substr(0, equals)), trim(without_comment(line.substr(equals + 1))),
                                name, lines.number()});
        }
    }
}

Profiles::Section& Profiles::open_section(std::string_view name) {
    const auto [section, is_new] = sections_.try_emplace(name);
    if (is_new) spelling_by_lower_name_.emplace(lower(name), name);
    return section->second;
}

const Profiles::Section* Profiles::find_section(std::string_view name) const {
    if (const auto exact = sections_.find(name); exact != sections_.end()) return &exact->second;
    const auto spelling = spelling_by_lower_name_.find(lower(name));
    return spelling == spelling_by_lower_name_.end() ? nullptr : &sections_.at(spelling->second);
}

const Profiles::Entry* Profiles::find(std::string_view section, std::string_view key) const {
    const Section* entries = find_section(section);
    if (entries == nullptr) return nullptr;
    const auto found = std::ranges::find_if(
        *entries, [&](const Entry& entry) { return same_ignoring_case(entry.key, key); });
    return found == entries->end() ? nullptr : &*found;
}

std::string_view first_item(std::string_view list) {
    list = trim(list);
    if (!list.starts_with('"')) return trim(list.substr(0, list.find(',')));
    list.remove_prefix(1);
    return trim(list.substr(0, list.find('"')));
}

}  // namespace aurasim

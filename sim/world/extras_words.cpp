#include <fmt/format.h>
#include <concepts>

#include "sim/world/extras_fields.hpp"
#include "sim/world/extras_rows.hpp"

namespace aurasim {
namespace {

using namespace extras_rows;  // NOLINT(google-build-using-namespace)

struct FieldWords {
    static std::string of(std::integral auto value) { return fmt::to_string(value); }
    static std::string of(Enum auto value) { return of(static_cast<std::int64_t>(value)); }
    static std::string of(Amount amount) { return amount.text(9); }
    static std::string of(Rawcode code) { return code ? code.text() : "none"; }
    static std::string of(const StatSheet& sheet) { return of(entries_of(sheet)); }

    static std::string of(const SheetEntry& entry) {
        return fmt::format("{} {}", of(entry.amount), stat_name(entry.stat));
    }

    template <class Item>
    static std::string of(const std::vector<Item>& items) {
        std::vector<std::string> parts;
        parts.reserve(items.size());
        for (const Item& item : items) parts.push_back(of(item));
        return fmt::format("[{}]", fmt::join(parts, ", "));
    }

    template <HasRows Struct>
    static std::string of(const Struct& value) {
        std::vector<std::string> parts;
        for_each_member<Struct>([&](std::string_view name, auto member) {
            parts.push_back(fmt::format("{} {}", name, of(value.*member)));
        });
        return fmt::format("({})", fmt::join(parts, ", "));
    }
};

template <class Struct>
std::vector<DescribedField> describe_members(const Struct& value) {
    std::vector<DescribedField> fields;
    for_each_member<Struct>([&](std::string_view name, auto member) {
        fields.push_back({name, FieldWords::of(value.*member)});
    });
    return fields;
}

}  // namespace

std::vector<DescribedField> describe_extras(const UnitExtras& extras) {
    return describe_members(extras);
}

std::vector<DescribedField> describe_fighting(const Fighting& fighting) {
    return describe_members(fighting);
}

}  // namespace aurasim

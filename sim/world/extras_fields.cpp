#include "sim/world/extras_fields.hpp"

#include <fmt/format.h>
#include <concepts>
#include <tuple>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/member_count.hpp"

namespace aurasim {
namespace {

template <class Struct, class Member>
struct NamedMember {
    constexpr NamedMember(std::string_view its_name, Member Struct::*its_member)
        : name(its_name), member(its_member) {}

    std::string_view name;
    Member Struct::*member;
};

/// One stat of a StatSheet that is not zero.
struct SheetEntry {
    Stat stat = Stat::none;
    Amount amount;
};

// Files hold the members in these orders, so a new one goes at the end.
// clang-format off
constexpr auto rows_of(const UnitExtras* /*type*/) {
    return std::tuple{NamedMember("timed buffs", &UnitExtras::timed),
                      NamedMember("cooldowns", &UnitExtras::cooldowns),
                      NamedMember("switched on", &UnitExtras::switched_on),
                      NamedMember("spent charges", &UnitExtras::spent_charges),
                      NamedMember("last tick of its lifetime", &UnitExtras::lives_through),
                      NamedMember("flame effect", &UnitExtras::flame),
                      NamedMember("removed after death", &UnitExtras::decays),
                      NamedMember("tick of its removal", &UnitExtras::lies_through),
                      NamedMember("cooldowns of items", &UnitExtras::item_cooldowns)};
}

constexpr auto rows_of(const TimedBuff* /*type*/) {
    return std::tuple{NamedMember("code", &TimedBuff::code),
                      NamedMember("buff", &TimedBuff::buff),
                      NamedMember("ability", &TimedBuff::ability),
                      NamedMember("last tick", &TimedBuff::last_tick),
                      NamedMember("effect", &TimedBuff::effect),
                      NamedMember("fragile", &TimedBuff::fragile),
                      NamedMember("amounts", &TimedBuff::amounts),
                      NamedMember("beat", &TimedBuff::beat)};
}

constexpr auto rows_of(const Beat* /*type*/) {
    return std::tuple{NamedMember("next tick", &Beat::next),
                      NamedMember("period", &Beat::period),
                      NamedMember("life", &Beat::life),
                      NamedMember("mana", &Beat::mana),
                      NamedMember("source", &Beat::source)};
}

constexpr auto rows_of(const Cooldown* /*type*/) {
    return std::tuple{NamedMember("ability", &Cooldown::ability),
                      NamedMember("last tick", &Cooldown::last_tick)};
}

constexpr auto rows_of(const SpentCharges* /*type*/) {
    return std::tuple{NamedMember("item", &SpentCharges::item),
                      NamedMember("count", &SpentCharges::count)};
}

constexpr auto rows_of(const FlameEffect* /*type*/) {
    return std::tuple{NamedMember("effect", &FlameEffect::effect),
                      NamedMember("code", &FlameEffect::code),
                      NamedMember("buff", &FlameEffect::buff)};
}

constexpr auto rows_of(const SheetEntry* /*type*/) {
    return std::tuple{NamedMember("stat", &SheetEntry::stat),
                      NamedMember("amount", &SheetEntry::amount)};
}
// clang-format on

template <class Type>
concept Enum = std::is_enum_v<Type>;

template <class Struct>
concept HasRows = requires(const Struct* type) {
    rows_of(type);
};

/// Calls `visit(name, member pointer)` for each member.
template <HasRows Struct, class Visit>
void for_each_member(Visit visit) {
    constexpr auto rows = rows_of(static_cast<const Struct*>(nullptr));
    static_assert(std::tuple_size_v<decltype(rows)> == member_count<Struct>(),
                  "each member needs a row above");
    std::apply([&](const auto&... row) { (visit(row.name, row.member), ...); }, rows);
}

std::vector<SheetEntry> entries_of(const StatSheet& sheet) {
    std::vector<SheetEntry> entries;
    for (std::uint8_t stat = 0; Stat{stat} != Stat::none; ++stat) {
        if (sheet[Stat{stat}]) entries.push_back({Stat{stat}, sheet[Stat{stat}]});
    }
    return entries;
}

class NumberWriter {
public:
    void write(std::integral auto value) { numbers_.push_back(static_cast<std::int64_t>(value)); }
    void write(Rawcode code) { write(code.value()); }
    void write(const StatSheet& sheet) { write(entries_of(sheet)); }

    void write(Enum auto value) { write(static_cast<std::int64_t>(value)); }
    void write(Amount amount) { write(amount.raw()); }

    template <class Item>
    void write(const std::vector<Item>& items) {
        write(items.size());
        for (const Item& item : items) write(item);
    }

    template <HasRows Struct>
    void write(const Struct& value) {
        const Struct defaults{};
        std::size_t index = 0;
        std::size_t count = 0;
        for_each_member<Struct>([&](std::string_view /*name*/, auto member) {
            ++index;
            if (value.*member != defaults.*member) count = index;
        });
        write(count);
        index = 0;
        for_each_member<Struct>([&](std::string_view /*name*/, auto member) {
            if (index++ < count) write(value.*member);
        });
    }

    std::vector<std::int64_t> numbers() && { return std::move(numbers_); }

private:
    std::vector<std::int64_t> numbers_;
};

class NumberReader {
public:
    explicit NumberReader(std::span<const std::int64_t> numbers) : rest_(numbers) {}

    template <std::integral Integer>
    void read(Integer& value) {
        const std::int64_t number = next();
        value = static_cast<Integer>(number);
        if (static_cast<std::int64_t>(value) != number) fail();
    }

    void read(Rawcode& code) { code = Rawcode(take<std::uint32_t>()); }

    template <Enum Kind>
    void read(Kind& value) {
        value = Kind{take<std::underlying_type_t<Kind>>()};
    }

    void read(Amount& amount) {
        const std::int64_t raw = next();
        amount = Amount::from_raw(raw);
        if (amount.raw() != raw) fail();
    }

    void read(StatSheet& sheet) {
        for (const SheetEntry& entry : take<std::vector<SheetEntry>>()) {
            if (entry.stat >= Stat::none) fail();
            sheet[entry.stat] = entry.amount;
        }
    }

    template <class Item>
    void read(std::vector<Item>& items) {
        const auto count = take<std::size_t>();
        if (count > limits::ranks_in_all) fail();
        while (items.size() < count) read(items.emplace_back());
    }

    template <HasRows Struct>
    void read(Struct& value) {
        const auto count = take<std::size_t>();
        if (count > member_count<Struct>())
            throw InputError("a unit has state that only a newer aurasim knows");
        std::size_t index = 0;
        for_each_member<Struct>([&](std::string_view /*name*/, auto member) {
            if (index++ < count) read(value.*member);
        });
    }

    void finish() const {
        if (!rest_.empty()) fail();
    }

private:
    [[noreturn]] static void fail() {
        throw InputError("a unit's timed buffs, cooldowns or charges are malformed");
    }

    std::int64_t next() {
        if (rest_.empty()) fail();
        return std::exchange(rest_, rest_.subspan(1)).front();
    }

    template <class Value>
    Value take() {
        Value value{};
        read(value);
        return value;
    }

    std::span<const std::int64_t> rest_;
};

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

}  // namespace

std::vector<std::int64_t> flatten_extras(const UnitExtras& extras) {
    NumberWriter writer;
    if (extras != UnitExtras()) writer.write(extras);
    return std::move(writer).numbers();
}

UnitExtras unflatten_extras(std::span<const std::int64_t> numbers) {
    UnitExtras extras;
    NumberReader reader(numbers);
    if (!numbers.empty()) reader.read(extras);
    reader.finish();
    return extras;
}

std::vector<DescribedField> describe_extras(const UnitExtras& extras) {
    std::vector<DescribedField> fields;
    for_each_member<UnitExtras>([&](std::string_view name, auto member) {
        fields.push_back({name, FieldWords::of(extras.*member)});
    });
    return fields;
}

}  // namespace aurasim

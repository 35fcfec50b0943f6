#include "sim/world/extras_fields.hpp"

#include <concepts>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/world/extras_rows.hpp"

namespace aurasim {
namespace {

using namespace extras_rows;  // NOLINT(google-build-using-namespace)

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
        if (count > std::min(limits::units, rest_.size())) fail();
        while (items.size() < count) read(items.emplace_back());
    }

    template <HasRows Struct>
    void read(Struct& value) {
        const auto count = take<std::size_t>();
        if (count > member_count<Struct>()) throw InputError("it has state that only a newer aurasim knows");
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
        throw InputError("its timed buffs, cooldowns, charges or missiles are malformed");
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

template <class Struct>
std::vector<std::int64_t> flatten(const Struct& value) {
    NumberWriter writer;
    if (value != Struct()) writer.write(value);
    return std::move(writer).numbers();
}

template <class Struct>
Struct unflatten(std::span<const std::int64_t> numbers) {
    Struct value;
    NumberReader reader(numbers);
    if (!numbers.empty()) reader.read(value);
    reader.finish();
    return value;
}

}  // namespace

std::vector<std::int64_t> flatten_extras(const UnitExtras& extras) {
    return flatten(extras);
}

std::vector<std::int64_t> flatten_fighting(const Fighting& fighting) {
    return flatten(fighting);
}

UnitExtras unflatten_extras(std::span<const std::int64_t> numbers) {
    return unflatten<UnitExtras>(numbers);
}

Fighting unflatten_fighting(std::span<const std::int64_t> numbers) {
    return unflatten<Fighting>(numbers);
}

}  // namespace aurasim

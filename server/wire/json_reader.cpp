#include "server/wire/json_reader.hpp"

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "sim/base/encoding.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

template <class Number>
std::optional<Number> parse_all(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_double(std::string_view text, bool is_quoted) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (is_quoted && (text == "Infinity" || text == "-Infinity"))
        return text[0] == '-' ? -infinity : infinity;
    if (is_quoted && text == "NaN") return std::numeric_limits<double>::quiet_NaN();
    const std::optional<double> number = parse_all<double>(text);
    if (!number || !std::isfinite(*number)) return std::nullopt;
    // Protobuf reads a whole number as an integer first. So it has no minus zero, and may refuse a long one.
    const bool is_whole = !is_quoted && text.find_first_of(".eE") == std::string_view::npos;
    if (is_whole && std::abs(*number) >= 0x1p53) return std::nullopt;
    return is_whole && *number == 0 ? 0 : *number;
}

/// A whole number may be written as 1.0 or 1e3, unless it is in quotes.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text, bool is_quoted) {
    if (const std::optional<Integer> whole = parse_all<Integer>(text); whole || is_quoted) return whole;
    const std::optional<double> number = parse_all<double>(text);
    const auto least = std::max(static_cast<double>(std::numeric_limits<Integer>::min()), -0x1p52);
    const auto most = std::min(static_cast<double>(std::numeric_limits<Integer>::max()), 0x1p52);
    if (!number || *number != std::floor(*number) || *number < least || *number > most) return std::nullopt;
    return static_cast<Integer>(*number);
}

const FieldDescriptor* find_field(const google::protobuf::Descriptor& type, std::string_view name) {
    for (int index = 0; index < type.field_count(); ++index) {
        if (type.field(index)->name() == name) return type.field(index);
    }
    return type.FindFieldByCamelcaseName(std::string(name));
}

/// Takes RapidJSON's events, and fills a message by reflection. Each method is false if the event does not
/// fit.
class MessageFiller : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, MessageFiller> {
public:
    explicit MessageFiller(Message& root) : root_(root) {}

    /// What did not fit.
    [[nodiscard]] std::string fault() const {
        if (!fault_.empty()) return fault_;
        return depth_ == 0 ? "expected an object in braces"
                           : fmt::format("{} cannot take that value", open_.at(depth_ - 1).field->name());
    }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON fixes these names.
    static bool Default() { return false; }

    bool StartObject() {
        if (depth_ == open_.size()) return false;
        Message* message = &root_;
        if (depth_ != 0) {
            if (!expects(FieldDescriptor::CPPTYPE_MESSAGE)) return false;
            const Open& outer = top();
            message = outer.in_list ? outer.reflection->AddMessage(outer.message, outer.field)
                                    : outer.reflection->MutableMessage(outer.message, outer.field);
        }
        open_.at(depth_++) = {message, message->GetReflection()};
        return true;
    }

    bool EndObject(rapidjson::SizeType /*members*/) {
        --depth_;
        return true;
    }

    bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        Open& open = top();
        const std::string_view name(text, size);
        open.field = find_field(*open.message->GetDescriptor(), name);
        if (open.field == nullptr) return fail("unknown field " + quote(name));
        // The fields of a oneof share the bit of the first.
        const auto* choice = open.field->containing_oneof();
        const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(
                                      (choice == nullptr ? open.field : choice->field(0))->index() % 64);
        if ((open.seen & bit) != 0)
            return fail(quote(name) + " is given twice, or with a field that excludes it");
        open.seen |= bit;
        return true;
    }

    bool StartArray() {
        return depth_ != 0 && top().field->is_repeated() && !std::exchange(top().in_list, true);
    }
    bool EndArray(rapidjson::SizeType /*elements*/) { return std::exchange(top().in_list, false); }
    bool Null() { return depth_ != 0 && !top().in_list; }

    bool Bool(bool value) {
        return expects(FieldDescriptor::CPPTYPE_BOOL) &&
               put(&Reflection::SetBool, &Reflection::AddBool, std::optional(value));
    }
    bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        return put_number({text, size}, false);
    }

    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        const std::string_view value(text, size);
        if (expects(FieldDescriptor::CPPTYPE_STRING)) return put_text(value);
        if (!expects(FieldDescriptor::CPPTYPE_ENUM)) return put_number(value, true);
        const auto* known = top().field->enum_type()->FindValueByName(std::string(value));
        return known != nullptr &&
               put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, std::optional(known->number()));
    }
    // NOLINTEND(readability-identifier-naming)

private:
    /// An object whose closing brace is still to come.
    struct Open {
        Message* message = nullptr;
        const Reflection* reflection = nullptr;
        const FieldDescriptor* field = nullptr;  ///< Of the last key.
        bool in_list = false;
        std::uint64_t seen = 0;
    };

    Open& top() { return open_.at(depth_ - 1); }
    bool expects_a_value() { return depth_ != 0 && top().in_list == top().field->is_repeated(); }
    bool expects(FieldDescriptor::CppType type) {
        return expects_a_value() && top().field->cpp_type() == type;
    }

    bool fail(std::string fault) {
        fault_ = std::move(fault);
        return false;
    }

    template <class Setter, class Value>
    bool put(Setter set, Setter add, std::optional<Value> value) {
        if (value) (top().reflection->*(top().in_list ? add : set))(top().message, top().field, *value);
        return value.has_value();
    }

    bool put_text(std::string_view value) {
        const bool is_ascii =
            std::ranges::all_of(value, [](char letter) { return static_cast<unsigned char>(letter) < 0x80; });
        if (!is_ascii && valid_utf8(value) != value) return false;
        const Open& open = top();
        open.in_list ? open.reflection->AddString(open.message, open.field, std::string(value))
                     : open.reflection->SetString(open.message, open.field, std::string(value));
        return true;
    }

    bool put_number(std::string_view text, bool is_quoted) {
        if (!expects_a_value()) return false;
        switch (top().field->cpp_type()) {
            case FieldDescriptor::CPPTYPE_DOUBLE:
                return put(&Reflection::SetDouble, &Reflection::AddDouble, parse_double(text, is_quoted));
            case FieldDescriptor::CPPTYPE_INT32:
                return put(&Reflection::SetInt32, &Reflection::AddInt32,
                           parse_integer<std::int32_t>(text, is_quoted));
            case FieldDescriptor::CPPTYPE_UINT32:
                return put(&Reflection::SetUInt32, &Reflection::AddUInt32,
                           parse_integer<std::uint32_t>(text, is_quoted));
            case FieldDescriptor::CPPTYPE_INT64:
                return put(&Reflection::SetInt64, &Reflection::AddInt64,
                           parse_integer<std::int64_t>(text, is_quoted));
            case FieldDescriptor::CPPTYPE_UINT64:
                return put(&Reflection::SetUInt64, &Reflection::AddUInt64,
                           parse_integer<std::uint64_t>(text, is_quoted));
            case FieldDescriptor::CPPTYPE_ENUM:
                return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, parse_all<int>(text));
            default: return false;
        }
    }

    Message& root_;
    std::array<Open, limits::scenario_nesting> open_{};
    std::size_t depth_ = 0;
    std::string fault_;
};

}  // namespace

std::string read_strict_json(std::string_view text, Message& message) {
    message.Clear();
    MessageFiller filler(message);
    rapidjson::MemoryStream stream(text.data(), text.size());
    rapidjson::Reader reader;
    const rapidjson::ParseResult result = reader.Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, filler);
    if (!result.IsError() && stream.Tell() == text.size()) return {};
    const std::string cause = result.Code() == rapidjson::kParseErrorTermination ? filler.fault()
                              : result.IsError() ? rapidjson::GetParseError_En(result.Code())
                                                 : "something follows the object";
    return fmt::format("at byte {}: {}", stream.Tell(), cause);
}

}  // namespace aurasim

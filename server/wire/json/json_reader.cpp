#include "server/wire/json/json_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <bitset>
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
    // Protobuf reads a whole number as an integer first, so "-0" is no minus zero.
    const bool is_whole = !is_quoted && text.find_first_of(".eE") == std::string_view::npos;
    return is_whole && *number == 0 ? 0 : *number;
}

/// A whole number may be written as 1.0 or 1e3.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
    if (const std::optional<Integer> whole = parse_all<Integer>(text)) return whole;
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

std::string describe_unknown_field(const google::protobuf::Descriptor& type, std::string_view name,
                                   const std::string& within) {
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(type.field_count()));
    for (int index = 0; index < type.field_count(); ++index) names.emplace_back(type.field(index)->name());
    const std::string hint = suggest(name, names);
    const std::string known =
        names.empty() ? "; it has none" : fmt::format("; there are {}", fmt::join(names, ", "));
    return fmt::format("unknown field {}{}{}", quote(name), within.empty() ? "" : " in " + within,
                       hint.empty() ? known : hint);
}

/// What one value of the field must be.
std::string_view describe_value(const FieldDescriptor& field) {
    switch (field.cpp_type()) {
        case FieldDescriptor::CPPTYPE_MESSAGE: return "an object in braces";
        case FieldDescriptor::CPPTYPE_STRING:
            return field.type() == FieldDescriptor::TYPE_BYTES ? "base64 in quotes" : "UTF-8 text in quotes";
        case FieldDescriptor::CPPTYPE_BOOL: return "true or false";
        case FieldDescriptor::CPPTYPE_ENUM: return "one of its names in the schema, in quotes";
        case FieldDescriptor::CPPTYPE_UINT32: return "a whole number from 0 to 4294967295";
        case FieldDescriptor::CPPTYPE_INT32: return "a whole number of 32 bits";
        case FieldDescriptor::CPPTYPE_UINT64: return "a whole number of 64 bits, from 0 up";
        case FieldDescriptor::CPPTYPE_INT64: return "a whole number of 64 bits";
        default: return "a number, with a decimal point and no separators";
    }
}

/// Takes RapidJSON's events, and fills a message by reflection. Each method is false if the event does not
/// fit.
class MessageFiller : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, MessageFiller> {
public:
    explicit MessageFiller(Message& root) : root_(root) {}

    /// What did not fit, once the root object has been opened.
    [[nodiscard]] std::string fault() const {
        if (!fault_.empty()) return fault_;
        const Open& open = open_.at(depth_ - 1);
        if (open.rival != nullptr) {
            return fmt::format("{} has {} and {}, and may have only one of them",
                               depth_ == 1 ? "it" : path(depth_ - 1), open.rival->name(), open.field->name());
        }
        return fmt::format("{} must be {}{}", path(depth_),
                           open.field->is_repeated() ? "a list in square brackets, each item " : "",
                           describe_value(*open.field));
    }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON fixes these names.
    static bool Default() { return false; }

    bool StartObject() {
        if (depth_ == open_.size())
            return fail(fmt::format("{} is nested past the limit of {}", path(depth_), open_.size()));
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
        if (open.field == nullptr)
            return fail(describe_unknown_field(*open.message->GetDescriptor(), name, path(depth_ - 1)));
        const auto index = static_cast<std::size_t>(open.field->index());
        if (open.seen.test(index)) return fail(path(depth_) + " is given twice");
        open.seen.set(index);
        // A null sets no field of a oneof, so only a value that follows can clash with the rival.
        const auto* choice = open.field->real_containing_oneof();
        open.rival =
            choice == nullptr ? nullptr : open.reflection->GetOneofFieldDescriptor(*open.message, choice);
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
    /// More than any message of the schema has.
    static constexpr std::size_t most_fields = 128;

    /// An object whose closing brace is still to come.
    struct Open {
        Message* message = nullptr;
        const Reflection* reflection = nullptr;
        const FieldDescriptor* field = nullptr;  ///< Of the last key.
        bool in_list = false;
        const FieldDescriptor* rival = nullptr;  ///< The field of the last key's oneof that is set already.
        std::bitset<most_fields> seen{};
    };

    Open& top() { return open_.at(depth_ - 1); }
    bool expects_a_value() {
        return depth_ != 0 && top().rival == nullptr && top().in_list == top().field->is_repeated();
    }
    bool expects(FieldDescriptor::CppType type) {
        return expects_a_value() && top().field->cpp_type() == type;
    }

    /// The last keys of the outermost `depth` objects, such as "spawn.unit".
    [[nodiscard]] std::string path(std::size_t depth) const {
        std::string text;
        for (std::size_t level = 0; level < depth; ++level)
            text.append(level == 0 ? "" : ".").append(open_.at(level).field->name());
        return text;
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

    bool put_bytes(std::string_view base64) {
        google::protobuf::BytesValue bytes;
        if (base64.find_first_of("\"\\") != std::string_view::npos ||
            !google::protobuf::util::JsonStringToMessage(fmt::format(R"("{}")", base64), &bytes).ok())
            return false;
        top().reflection->SetString(top().message, top().field, bytes.value());
        return true;
    }

    bool put_text(std::string_view value) {
        if (top().field->type() == FieldDescriptor::TYPE_BYTES) return put_bytes(value);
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
                return put(&Reflection::SetInt32, &Reflection::AddInt32, parse_integer<std::int32_t>(text));
            case FieldDescriptor::CPPTYPE_UINT32:
                return put(&Reflection::SetUInt32, &Reflection::AddUInt32,
                           parse_integer<std::uint32_t>(text));
            case FieldDescriptor::CPPTYPE_INT64:
                return put(&Reflection::SetInt64, &Reflection::AddInt64, parse_integer<std::int64_t>(text));
            case FieldDescriptor::CPPTYPE_UINT64:
                return put(&Reflection::SetUInt64, &Reflection::AddUInt64,
                           parse_integer<std::uint64_t>(text));
            case FieldDescriptor::CPPTYPE_ENUM:
                return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, parse_integer<int>(text));
            default: return false;
        }
    }

    Message& root_;
    std::array<Open, limits::scenario_nesting> open_{};
    std::size_t depth_ = 0;
    std::string fault_;
};

/// Says in a user's words what RapidJSON found wrong with the text itself.
std::string describe_syntax_error(std::string_view text, const rapidjson::ParseResult& error) {
    const std::string_view rest = trim(text.substr(std::min(error.Offset(), text.size())));
    if (error.Code() == rapidjson::kParseErrorStringMissQuotationMark) return "a closing quote is missing";
    if (rest.empty()) return "a closing brace is missing; an object must be on one line";
    if (error.Code() == rapidjson::kParseErrorDocumentRootNotSingular)
        return fmt::format("{} follows the object", quote(rest));
    if (rest.starts_with("\xE2\x80\x9C")) return "it has curly quotes; use straight ones";
    const bool lacks_quotes = rest.starts_with('\'') || error.Code() == rapidjson::kParseErrorObjectMissName;
    return fmt::format("at byte {}, before {}: {}", error.Offset(), quote(rest),
                       lacks_quotes ? "names and text go in double quotes, and a number has no comma"
                                    : rapidjson::GetParseError_En(error.Code()));
}

}  // namespace

std::string from_json(std::string_view text, Message& message) {
    message.Clear();
    if (!trim(text).starts_with('{'))
        return fmt::format("expected a JSON object in braces, not {}", quote(trim(text)));
    MessageFiller filler(message);
    rapidjson::MemoryStream stream(text.data(), text.size());
    rapidjson::Reader reader;
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseTrailingCommasFlag;
    rapidjson::ParseResult result = reader.Parse<flags>(stream, filler);
    // RapidJSON takes a zero byte for the end of the text.
    if (!result.IsError() && stream.Tell() != text.size())
        result.Set(rapidjson::kParseErrorDocumentRootNotSingular, stream.Tell());
    if (!result.IsError()) return {};
    if (result.Code() == rapidjson::kParseErrorTermination) return filler.fault();
    return "not valid JSON: " + describe_syntax_error(text, result);
}

void silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION < 4000000
    google::protobuf::SetLogHandler(nullptr);
#endif
}

}  // namespace aurasim

#include "server/wire/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <cmath>

#include "server/wire/json_reader.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

namespace proto = google::protobuf;

/// Calls `visit(offset, depth)` for each bracket outside strings, with the depth after it. False if a string
/// is left open.
template <class Visit>
bool for_each_bracket(std::string_view text, Visit visit) {
    int depth = 0;
    char quote_mark = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote_mark != 0) {
            if (letter == '\\') ++at;
            if (letter == quote_mark) quote_mark = 0;
        } else if (letter == '"' || letter == '\'') {
            quote_mark = letter;
        } else if (letter == '{' || letter == '[') {
            visit(at, ++depth);
        } else if (letter == '}' || letter == ']') {
            visit(at, --depth);
        }
    }
    return quote_mark == 0;
}

std::string unknown_field(const proto::Descriptor& type, const std::string& name, const std::string& within) {
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(type.field_count()));
    for (int index = 0; index < type.field_count(); ++index) names.emplace_back(type.field(index)->name());
    const std::string hint = suggest(name, names);
    const std::string known =
        names.empty() ? "; it has none" : fmt::format("; there are {}", fmt::join(names, ", "));
    return fmt::format("unknown field {}{}{}", quote(name), within.empty() ? "" : " in " + within,
                       hint.empty() ? known : hint);
}

/// If `value` does not fit the scalar field, says what the field takes. Otherwise it is empty.
std::string_view expectation(const proto::FieldDescriptor& field, const proto::Value& value) {
    const bool is_text = value.kind_case() == proto::Value::kStringValue;
    char* end = nullptr;
    const double number = is_text ? std::strtod(value.string_value().c_str(), &end) : value.number_value();
    const bool is_number = is_text ? !value.string_value().empty() && *end == '\0'
                                   : value.kind_case() == proto::Value::kNumberValue;
    const auto whole_within = [&](double least, double most) {
        return is_number && number == std::floor(number) && number >= least && number <= most;
    };
    switch (field.cpp_type()) {
        case proto::FieldDescriptor::CPPTYPE_STRING: return is_text ? "" : "text in quotes";
        case proto::FieldDescriptor::CPPTYPE_BOOL:
            return value.kind_case() == proto::Value::kBoolValue ? "" : "true or false";
        case proto::FieldDescriptor::CPPTYPE_UINT32:
            return whole_within(0, 0xFFFF'FFFF) ? "" : "a whole number from 0 to 4294967295";
        case proto::FieldDescriptor::CPPTYPE_INT32:
            return whole_within(-0x7FFF'FFFF, 0x7FFF'FFFF) ? "" : "a whole number of 32 bits";
        default: return is_number ? "" : "a number, with a decimal point and no separators";
    }
}

/// Finds the field that made protobuf refuse `object`, since protobuf's own message is hard to act on.
/// `within` is the path to the object. Empty if no such field is found.
std::string diagnose(const proto::Descriptor& type, const proto::Struct& object, const std::string& within) {
    std::map<std::string, const proto::Value*> fields;
    for (const auto& [name, value] : object.fields()) fields.emplace(name, &value);
    std::vector<std::string> alternatives;
    for (const auto& [name, value] : fields) {
        const proto::FieldDescriptor* field = type.FindFieldByName(name);
        if (field == nullptr) field = type.FindFieldByCamelcaseName(name);
        if (field == nullptr) return unknown_field(type, name, within);
        if (field->real_containing_oneof() != nullptr) alternatives.push_back(name);
        if (field->is_repeated() || value->kind_case() == proto::Value::kNullValue) continue;
        const std::string path = within.empty() ? name : fmt::format("{}.{}", within, name);
        if (field->message_type() == nullptr) {
            if (const std::string_view wanted = expectation(*field, *value); !wanted.empty()) {
                return fmt::format("{} must be {}", path, wanted);
            }
        } else if (!value->has_struct_value()) {
            return fmt::format("{} must be an object in braces", path);
        } else if (std::string cause = diagnose(*field->message_type(), value->struct_value(), path);
                   !cause.empty()) {
            return cause;
        }
    }
    return alternatives.size() > 1
               ? fmt::format("it has {}, and may have only one of them", fmt::join(alternatives, " and "))
               : "";
}

/// Checks that `text` is one object within the nesting limit, looking only at brackets and quotes.
std::string check_json_outline(std::string_view text) {
    text = trim(text);
    if (!text.starts_with('{')) return fmt::format("expected a JSON object in braces, not {}", quote(text));
    int deepest = 0;
    std::size_t end = 0;
    const bool quotes_closed = for_each_bracket(text, [&](std::size_t at, int depth) {
        deepest = std::max(deepest, depth);
        if (depth == 0 && end == 0) end = at + 1;
    });
    if (deepest > limits::scenario_nesting) {
        return fmt::format("nested {} deep, past the limit of {}", deepest, limits::scenario_nesting);
    }
    if (end == 0) {
        return quotes_closed ? "not valid JSON: a closing brace is missing; an object must be on one line"
                             : "not valid JSON: a closing quote is missing";
    }
    return end == text.size()
               ? ""
               : fmt::format("not valid JSON: {} follows the object", quote(trim(text.substr(end))));
}

}  // namespace

void silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION < 4000000
    proto::SetLogHandler(nullptr);
#endif
}

std::string from_json(std::string_view text, proto::Message& message) {
    const std::string strict_fault = read_strict_json(text, message);
    if (strict_fault.empty()) return {};
    // Protobuf's reader is lenient, and too slow for a long text.
    if (text.size() > limits::lenient_json_bytes) return "not valid JSON " + strict_fault;
    if (std::string cause = check_json_outline(text); !cause.empty()) return cause;
    const std::string whole(text);
    const auto status = proto::util::JsonStringToMessage(whole, &message);
    if (status.ok()) return {};

    proto::Struct object;
    if (proto::util::JsonStringToMessage(whole, &object).ok()) {
        if (std::string cause = diagnose(*message.GetDescriptor(), object, ""); !cause.empty()) return cause;
    }
    const std::string said(status.message());
    const bool curly = text.find("\xE2\x80\x9C") != std::string_view::npos;
    return fmt::format("not valid JSON: {}", curly ? "it has curly quotes; use straight ones"
                                                   : valid_utf8(said.substr(0, said.find('\n')), 200));
}

}  // namespace aurasim

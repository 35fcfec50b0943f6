#include "server/wire/json/json_printer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "sim/base/encoding.hpp"

namespace aurasim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

/// Prints messages by reflection, so that it follows the schema.
class JsonPrinter {
public:
    void print(const Message& message) {
        const google::protobuf::Descriptor& type = *message.GetDescriptor();
        const Reflection& reflection = *message.GetReflection();
        // Protobuf prints optional numbers, texts and flags after all else, by their field numbers.
        std::vector<const FieldDescriptor*> last;
        writer_.StartObject();
        for (int index = 0; index < type.field_count(); ++index) {
            const FieldDescriptor* field = type.field(index);
            // The fields of a oneof are declared together, so one look-up stands for them all.
            if (const auto* choice = field->containing_oneof()) {
                index += choice->field_count() - 1;
                field = reflection.GetOneofFieldDescriptor(message, choice);
                if (field != nullptr && field->message_type() == nullptr)
                    last.push_back(std::exchange(field, nullptr));
            } else if (field->has_presence() && !reflection.HasField(message, field)) {
                field = nullptr;
            }
            if (field != nullptr) print_field(message, reflection, *field);
        }
        std::ranges::sort(last, {}, &FieldDescriptor::number);
        for (const FieldDescriptor* field : last) print_field(message, reflection, *field);
        writer_.EndObject();
    }

    [[nodiscard]] std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

private:
    static constexpr int singular = -1;

    void print_field(const Message& message, const Reflection& reflection, const FieldDescriptor& field) {
        print_plain(field.name());
        if (!field.is_repeated()) return print_value(message, reflection, field, singular);
        writer_.StartArray();
        const int size = reflection.FieldSize(message, &field);
        for (int index = 0; index < size; ++index) print_value(message, reflection, field, index);
        writer_.EndArray();
    }

    void print_value(const Message& message, const Reflection& reflection, const FieldDescriptor& field,
                     int index) {
        const auto get = [&](auto one, auto repeated) -> decltype(auto) {
            return index == singular ? (reflection.*one)(message, &field)
                                     : (reflection.*repeated)(message, &field, index);
        };
        switch (field.cpp_type()) {
            case FieldDescriptor::CPPTYPE_BOOL:
                writer_.Bool(get(&Reflection::GetBool, &Reflection::GetRepeatedBool));
                break;
            case FieldDescriptor::CPPTYPE_INT32:
                writer_.Int(get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
                break;
            case FieldDescriptor::CPPTYPE_UINT32:
                writer_.Uint(get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
                break;
            case FieldDescriptor::CPPTYPE_INT64:
                return print_long(get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64));
            case FieldDescriptor::CPPTYPE_UINT64:
                return print_long(get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64));
            case FieldDescriptor::CPPTYPE_DOUBLE:
                return print_double(get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
            case FieldDescriptor::CPPTYPE_STRING: {
                const std::string& value =
                    index == singular
                        ? reflection.GetStringReference(message, &field, &scratch_)
                        : reflection.GetRepeatedStringReference(message, &field, index, &scratch_);
                return field.type() == FieldDescriptor::TYPE_BYTES
                           ? print_as<google::protobuf::BytesValue>(value)
                           : print_text(value);
            }
            case FieldDescriptor::CPPTYPE_ENUM:
                return print_enum(field, get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue));
            case FieldDescriptor::CPPTYPE_MESSAGE:
                return print(index == singular ? reflection.GetMessage(message, &field)
                                               : reflection.GetRepeatedMessage(message, &field, index));
            default: throw std::logic_error("a field has a type that cannot be printed as JSON");
        }
    }

    void print_raw(std::string_view json) {
        writer_.RawValue(json.data(), json.size(), rapidjson::kStringType);
    }
    void print_plain(std::string_view text) {
        writer_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    }

    void print_text(const std::string& text) {
        const auto is_plain = [](char letter) {
            return letter >= ' ' && letter <= '~' && letter != '<' && letter != '>';
        };
        if (std::ranges::all_of(text, is_plain)) return print_plain(text);
        // Protobuf also escapes what could act in a page or a terminal, such as tags and marks of direction.
        print_as<google::protobuf::StringValue>(valid_utf8(text));
    }

    /// Has protobuf print one value, through the wrapper message of its type.
    template <class Wrapper>
    void print_as(const std::string& text) {
        Wrapper value;
        value.set_value(text);
        std::string json;
        if (!google::protobuf::util::MessageToJsonString(value, &json).ok())
            throw std::runtime_error("a text could not be printed as JSON");
        print_raw(json);
    }

    /// As text, since a JavaScript number cannot hold 64 bits.
    template <class Number>
    void print_long(Number number) {
        const fmt::format_int digits(number);
        print_plain({digits.data(), digits.size()});
    }

    /// With 15 digits if those give the same number back, and otherwise with 17.
    void print_double(double number) {
        if (std::isnan(number)) return print_plain("NaN");
        if (std::isinf(number)) return print_plain(number > 0 ? "Infinity" : "-Infinity");
        std::array<char, 32> buffer{};
        char* end = fmt::format_to(buffer.data(), FMT_COMPILE("{}"), number);
        // The shortest form is much quicker to find, and is the same for all but long and tiny numbers.
        if (end - buffer.data() > 15 || std::fpclassify(number) == FP_SUBNORMAL) {
            end = std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::general, 15).ptr;
            double back = 0;
            std::from_chars(buffer.data(), end, back);
            if (back != number)
                end = std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::general, 17).ptr;
        }
        print_raw({buffer.data(), end});
    }

    void print_enum(const FieldDescriptor& field, int number) {
        const auto* known = field.enum_type()->FindValueByNumber(number);
        if (known != nullptr) return print_plain(known->name());
        writer_.Int(number);
    }

    std::string scratch_;
    rapidjson::StringBuffer buffer_;
    rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace

std::string to_json(const Message& message) {
    JsonPrinter printer;
    printer.print(message);
    return printer.text();
}

}  // namespace aurasim

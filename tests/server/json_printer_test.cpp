#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include <cmath>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/json.hpp"
#include "server/wire/json_printer.hpp"
#include "server/wire/pb.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world/random.hpp"

namespace aurasim::test {
namespace {

namespace proto = google::protobuf;

void fill_randomly(proto::Message& message, Random& random);

void add_value(proto::Message& message, const proto::FieldDescriptor* field, Random& random) {
    using proto::Reflection;
    const Reflection& reflection = *message.GetReflection();
    const auto put = [&](auto set, auto add, auto value) {
        (reflection.*(field->is_repeated() ? add : set))(&message, field, value);
    };
    const std::uint64_t bits = random.one_in(4) ? 0 : random.next() >> random.below(64U);
    const std::vector<double> numbers{0,
                                      -1.5,
                                      0.1,
                                      1e21,
                                      5e-324,
                                      static_cast<double>(bits) / 1000,
                                      std::numeric_limits<double>::infinity(),
                                      std::nan("")};
    const std::vector<std::string> texts{"", "hfoo", "a\"b\\c\n<\x01>", "\xC3\xA9\xF0\x9F\x98\x80",
                                         std::string("a\0b", 3)};
    switch (field->cpp_type()) {
        case proto::FieldDescriptor::CPPTYPE_BOOL:
            return put(&Reflection::SetBool, &Reflection::AddBool, random.one_in(2));
        case proto::FieldDescriptor::CPPTYPE_INT32:
            return put(&Reflection::SetInt32, &Reflection::AddInt32, static_cast<std::int32_t>(bits));
        case proto::FieldDescriptor::CPPTYPE_UINT32:
            return put(&Reflection::SetUInt32, &Reflection::AddUInt32, static_cast<std::uint32_t>(bits));
        case proto::FieldDescriptor::CPPTYPE_INT64:
            return put(&Reflection::SetInt64, &Reflection::AddInt64, static_cast<std::int64_t>(0 - bits));
        case proto::FieldDescriptor::CPPTYPE_UINT64:
            return put(&Reflection::SetUInt64, &Reflection::AddUInt64, bits);
        case proto::FieldDescriptor::CPPTYPE_DOUBLE:
            return put(&Reflection::SetDouble, &Reflection::AddDouble, random.pick(numbers));
        case proto::FieldDescriptor::CPPTYPE_ENUM:
            return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, random.below(5));
        case proto::FieldDescriptor::CPPTYPE_STRING:
            return field->is_repeated() ? reflection.AddString(&message, field, random.pick(texts))
                                        : reflection.SetString(&message, field, random.pick(texts));
        default:
            return fill_randomly(field->is_repeated() ? *reflection.AddMessage(&message, field)
                                                      : *reflection.MutableMessage(&message, field),
                                 random);
    }
}

void fill_randomly(proto::Message& message, Random& random) {
    for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
        const proto::FieldDescriptor* field = message.GetDescriptor()->field(index);
        if (const auto* choice = field->real_containing_oneof()) {
            index += choice->field_count() - 1;
            field = choice->field(random.below(choice->field_count()));
        }
        for (int count = random.below(3); count != 0; --count) add_value(message, field, random);
    }
}

proto::Struct as_object(const std::string& json) {
    proto::Struct object;
    REQUIRE(proto::util::JsonStringToMessage(json, &object).ok());
    return object;
}

}  // namespace

TEST_CASE("the wire's JSON has the same fields and values as protobuf's own") {
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        pb::Response response;
        fill_randomly(response, random);
        const std::string ours = to_wire_json(response);
        const std::string theirs = to_json(response);
        INFO(ours << '\n' << theirs);
        REQUIRE(proto::util::MessageDifferencer::Equals(as_object(ours), as_object(theirs)));
    }
}

}  // namespace aurasim::test

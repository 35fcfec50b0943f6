#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include <cmath>
#include <regex>

#include "aurasim/v1/protocol.pb.h"
#include "aurasim/v1/report.pb.h"
#include "server/wire/json/json.hpp"
#include "server/wire/pb.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/protobuf_json.hpp"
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
                                      1e15,
                                      0.1 + 0.2,
                                      -0.0,
                                      1.5e-5,
                                      123456789012345.0,
                                      0.000123456789012345,
                                      std::bit_cast<double>(bits),
                                      5e-324,
                                      static_cast<double>(bits) / 1000,
                                      std::numeric_limits<double>::infinity(),
                                      std::nan("")};
    const std::vector<std::string> texts{"",
                                         "hfoo",
                                         R"(Units\a "b"/c)",
                                         "\xE2\x80\xAE\x7F\xE2\x80\xAC",
                                         "a\"b\\c\n<\x01>",
                                         "\xC3\xA9\xF0\x9F\x98\x80",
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

TEMPLATE_TEST_CASE("printed JSON is that of protobuf's mapping", "", pb::Response, pb::Event, pb::Line,
                   pb::Audit) {
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        TestType message;
        fill_randomly(message, random);
        const std::string ours = to_json(message);
        const std::string theirs = print_with_protobuf(message);
        INFO(ours << '\n' << theirs);
        REQUIRE(proto::util::MessageDifferencer::Equals(as_object(ours), as_object(theirs)));
        // Later versions of protobuf order the fields differently.
        if (GOOGLE_PROTOBUF_VERSION < 4'000'000) REQUIRE(ours == theirs);
    }
}

TEST_CASE("whatever JSON the reader takes, protobuf reads as the same message") {
    const std::vector<std::string> pieces{"\"",          "0",
                                          "-",           "-0",
                                          ".",           ".0",
                                          "e2",          "E-1",
                                          "1e400",       " ",
                                          ",",           "null",
                                          "true",        "[",
                                          "]",           "{",
                                          "}",           "\\u00e9",
                                          "\\ud800",     "\\udc00",
                                          "\xFF",        "9007199254740993",
                                          "4294967296",  "\"12\"",
                                          "\"1.5\"",     "\"+1\"",
                                          "\"inf\"",     "\" 1\"",
                                          "\"\"",        "\"unit\":1,",
                                          "\"maxX\":2,", std::string(1, '\0')};
    Random random(2);
    int taken = 0;
    for (std::uint64_t round = 0; round < setting("AURASIM_JSON_ROUNDS", 30'000); ++round) {
        pb::Request original;
        fill_randomly(original, random);
        std::string text = to_json(original);
        const int edits = random.below(3);
        for (int edit = 0; edit < edits; ++edit) {
            const std::size_t at = random.below(text.size());
            // Half of the edits replace a whole value.
            const std::size_t start = random.one_in(2) ? at : text.rfind(':', at) + 1;
            text.replace(start, start == at ? random.below(2U) : text.find_first_of(",}", start) - start,
                         random.pick(pieces));
        }
        INFO(text);
        pb::Request ours;
        pb::Request theirs;
        if (!from_json(text, ours).empty()) continue;
        taken += edits == 0 ? 0 : 1;
        // The mapping allows a whole number in quotes to have an exponent or a fraction of 0, and a double to
        // have any number of digits. Older versions of protobuf refuse both.
        if (!proto::util::JsonStringToMessage(text, &theirs).ok()) {
            REQUIRE(std::regex_search(text, std::regex(R"("-?[0-9]*[.eE][-.0-9eE]*"|[0-9]{16})")));
            continue;
        }
        REQUIRE(to_json(ours) == to_json(theirs));
    }
    CHECK(taken > 500);
}

TEST_CASE("JSON has one grammar at every size") {
    const std::string padding(GENERATE(0U, 70'000U), ' ');
    const auto fault_of = [&](const std::string& fields, proto::Message& message) {
        return from_json("{" + fields + padding + "}", message);
    };
    pb::Request request;
    for (const char* fields : {R"("command":null,"ping":{})", R"("ping":{},"command":null)"}) {
        CHECK(fault_of(fields, request).empty());
        CHECK(request.has_ping());
    }
    pb::Line line;
    CHECK(fault_of(R"("tick":"3e1","observe":{"units":[1,2,],},)", line).empty());
    CHECK(line.tick() == 30);
    CHECK(line.observe().units_size() == 2);
    CHECK(fault_of(R"("spawn":{"life":100000000000000000000000})", line).empty());
    for (const auto& [fields, fault] : std::vector<std::pair<std::string, std::string>>{
             {R"("tick":5,"tick":0)", "tick is given twice"},
             {R"("spawn":{"life":"0x10"})", "spawn.life must be a number"},
             {R"("set":{"hidden":"true"})", "set.hidden must be true or false"},
             {R"("observe":{"units":1})", "observe.units must be a list"},
             {R"("observe":{"units":[[1]]})", "observe.units must be a list"},
             {R"("stop":{},"remove":{})", "it has stop and remove"},
             {R"("spwan":{})", R"(unknown field "spwan"; did you mean "spawn")"},
             {R"(tick:3)", "double quotes"},
             {R"("spawn":{"type":'hfoo'})", "double quotes"},
             {"\xE2\x80\x9Ctick\xE2\x80\x9D:3", "curly quotes"},
             {R"("spawn":{"type":"hfoo)", "closing quote"},
             {R"("tick":3,,)", "not valid JSON"}}) {
        CHECK_THAT(fault_of(fields, line), has(fault));
    }
}

}  // namespace aurasim::test

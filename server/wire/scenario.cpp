#include "server/wire/scenario.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "server/wire/commands.hpp"
#include "server/wire/json.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

using google::protobuf::Arena;

std::string check_text(std::string_view text) {
    if (text.size() > limits::scenario_line_bytes) {
        return fmt::format("the line has {} bytes, past the limit of {}", text.size(),
                           limits::scenario_line_bytes);
    }
    return check_json_outline(text);
}

std::string check_content(const pb::Line& line) {
    if (line.kind_case() == pb::Line::KIND_NOT_SET) {
        return R"(the line has no command or query, such as "spawn" or "inspect")";
    }
    return line.tick() > limits::tick
               ? fmt::format("tick {} is past the limit of {}", line.tick(), limits::tick)
               : "";
}

Tick tick_of(const NumberedLine& numbered) {
    return numbered.line->tick();
}

}  // namespace

std::uint64_t digest_of(const pb::Line& line) {
    return hash_bytes(line.SerializeAsString());
}

bool is_skipped_line(std::string_view line) {
    return trim(line).empty() || trim(line).starts_with('#');
}

std::string parse_line(std::string_view text, pb::Line& line) {
    std::string cause = check_text(text);
    if (cause.empty()) cause = from_json(text, line);
    return cause.empty() ? check_content(line) : cause;
}

Scenario::Scenario(std::string name, std::string bytes, const std::function<void(double)>& progress)
    : name_(std::move(name)) {
    if (const std::string_view kind = recognise_binary(bytes); !kind.empty()) {
        throw InputError(fmt::format("{}: not a scenario: it is {}", name_, kind));
    }
    const std::string text = decode_text_file(std::move(bytes));
    constexpr std::size_t batch_size = 1000;
    std::vector<Text> batch;
    for (LineReader reader(text); reader.next();) {
        if (!is_skipped_line(reader.line())) batch.push_back({reader.line(), reader.number()});
        if (batch.size() < batch_size) continue;
        parse(batch);
        batch.clear();
        if (progress) {
            progress(static_cast<double>(reader.line().data() - text.data()) /
                     static_cast<double>(text.size()));
        }
    }
    parse(batch);
    std::ranges::stable_sort(lines_, {}, tick_of);
}

void Scenario::parse(std::span<const Text> batch) {
    // A call to protobuf's parser has a fixed cost above that of parsing a line, so a batch is parsed as one
    // list. If that fails, the lines are parsed one by one to find the bad one.
    std::string list = R"({"lines":[)";
    bool all_valid = true;
    for (const Text& text : batch) {
        all_valid = all_valid && check_text(text.line).empty();
        if (all_valid) list.append(text.line).append(&text == &batch.back() ? "" : ",");
    }
    auto* parsed = Arena::CreateMessage<pb::Lines>(arena_.get());
    all_valid = all_valid && google::protobuf::util::JsonStringToMessage(list + "]}", parsed).ok() &&
                parsed->lines_size() == std::ssize(batch);
    if (!all_valid) parsed->Clear();

    int index = 0;
    for (const Text& text : batch) {
        pb::Line& line = all_valid ? *parsed->mutable_lines(index++) : *parsed->add_lines();
        if (const std::string cause = all_valid ? check_content(line) : parse_line(text.line, line);
            !cause.empty()) {
            fail(text.number, cause);
        }
        lines_.push_back({&line, text.number});
    }
}

void Scenario::fail(std::uint32_t number, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", name_, number, cause));
}

void Scenario::add(const pb::Line& line, std::uint32_t number) {
    lines_.push_back({&(*Arena::CreateMessage<pb::Line>(arena_.get()) = line), number});
}

void Scenario::prepend(std::span<const Command> commands) {
    std::vector<NumberedLine> first;
    for (const Command& command : commands) {
        auto* line = Arena::CreateMessage<pb::Line>(arena_.get());
        to_line(command, *line);
        first.push_back({line, 0});
    }
    lines_.insert(lines_.begin(), first.begin(), first.end());
}

std::span<const NumberedLine> Scenario::lines_of(Tick tick) const {
    if (repeats_ && tick > last_tick() && last_tick() != 0) tick = (tick - 1) % last_tick() + 1;
    return {std::ranges::lower_bound(lines_, tick, {}, tick_of),
            std::ranges::upper_bound(lines_, tick, {}, tick_of)};
}

}  // namespace aurasim

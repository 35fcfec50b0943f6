#include "server/match/timeline.hpp"

#include <fmt/format.h>

#include <list>
#include <unordered_set>

#include "server/runtime/log.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {

Timeline::Timeline(World world, Parts parts, std::span<const pb::Line> pending)
    : world_(std::move(world)),
      parts_(std::move(parts)),
      opened_(!pending.empty()),
      transcript_complete_(world_.tick() == 0 && pending.empty() && !parts_.playback) {
    for (const pb::Line& line : pending) {
        if (!is_query(line)) apply(line);
    }
    // Tick 0 is opened at once, so that a client can ask about a map's units before its first step.
    if (world_.tick() == 0) open_tick();
}

bool Timeline::at_end() const {
    return world_.tick() >= (parts_.playback ? parts_.playback->end_tick() : limits::tick + 1);
}

void Timeline::open_tick() {
    if (std::exchange(opened_, true) || !parts_.script) return;
    const std::span<const NumberedLine> scripted = parts_.script->lines_of(world_.tick());
    std::vector<NumberedLine> lines(scripted.begin(), scripted.end());
    std::list<pb::Line> restamped;
    for (NumberedLine& numbered : lines) {
        if (numbered.line->tick() == world_.tick()) continue;
        restamped.emplace_back(*numbered.line).set_tick(world_.tick());
        numbered.line = &restamped.back();
    }
    if (parts_.journal) parts_.journal->add_lines(lines);
    record(lines);
    std::unordered_set<const pb::Line*> rejected;
    apply_lines(world_, lines, [&](const NumberedLine& numbered, const std::string& reason) {
        rejected.insert(numbered.line);
        log::warning(fmt::format("{}:{}: rejected: {}", parts_.script->name(), numbered.number, reason));
    });
    for (const NumberedLine& numbered : lines) {
        if (numbered.number != 0 && !is_query(*numbered.line) && !rejected.contains(numbered.line)) {
            transcribe(*numbered.line);
        }
    }
}

Outcome Timeline::apply(const pb::Line& line) {
    const NumberedLine numbered{&line};
    record({&numbered, 1});
    Outcome outcome = apply_line(world_, line);
    if (outcome.accepted()) transcribe(line);
    return outcome;
}

void Timeline::record(std::span<const NumberedLine> lines) {
    has_unplayed_lines_ = has_unplayed_lines_ || !lines.empty();
    if (parts_.recorder) parts_.recorder->add_lines(lines);
}

void Timeline::play(const Task& on_simulated) {
    open_tick();
    if (parts_.playback) {
        parts_.playback->play(world_, nullptr);
    } else {
        world_.simulate();
    }
    const std::uint64_t hash = parts_.recorder || parts_.journal ? world_.tick_hash() : 0;
    on_simulated();
    world_.advance();
    opened_ = has_unplayed_lines_ = false;
    if (parts_.recorder) parts_.recorder->end_tick(world_, hash);
    if (parts_.journal) parts_.journal->end_tick(world_, hash);
    if (parts_.playback && at_end()) parts_.playback->check_end(world_);
}

void Timeline::replace(World world) {
    world_ = std::move(world);
    parts_.script.reset();
    opened_ = has_unplayed_lines_ = transcript_complete_ = false;
    transcript_.clear();
    if (parts_.journal) parts_.journal->restarted(world_.tick());
}

void Timeline::transcribe(const pb::Line& line) {
    if (transcript_.size() >= limits::transcript_bytes) {
        transcript_complete_ = false;
        return;
    }
    pb::Transcript one_line;
    *one_line.add_lines() = line;
    one_line.AppendToString(&transcript_);
}

pb::Transcript Timeline::transcript() const {
    pb::Transcript transcript;
    transcript.ParseFromString(transcript_);
    transcript.set_complete(transcript_complete_);
    return transcript;
}

}  // namespace aurasim

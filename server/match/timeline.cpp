#include "server/match/timeline.hpp"

#include <fmt/format.h>

#include <list>
#include <set>
#include <unordered_set>

#include "server/runtime/log.hpp"
#include "server/wire/answers.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {

Timeline::Timeline(Save start, Parts parts, Transcript transcript, std::span<const pb::Line> pending)
    : world_(std::move(start.world)),
      parts_(std::move(parts)),
      opened_(start.header.mid_tick() || !pending.empty()),
      has_unplayed_lines_(opened_),
      inherited_lines_(start.header.applied_lines().begin(), start.header.applied_lines().end()),
      transcript_(std::move(transcript)) {
    for (const pb::Line& line : pending) {
        const NumberedLine numbered{&line};
        const bool is_accepted = !is_query(line) && apply_line(world_, line).accepted();
        transcript_.add_logged(line, is_accepted);
        if (is_accepted) record({&numbered, 1});
    }
    // Tick 0 is opened at once, so that a client can ask about a map's units before its first step.
    if (world_.tick() == 0) open_tick();
}

bool Timeline::at_end() const {
    return world_.tick() >= (parts_.playback ? parts_.playback->end_tick() : limits::tick + 1);
}

void Timeline::open_tick() {
    if (std::exchange(opened_, true) || !parts_.script) return;
    preview_.reset();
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
            transcript_.add(*numbered.line);
        }
    }
}

const World& Timeline::preview() {
    if (preview_) return *preview_;
    World& copy = preview_.emplace(world_);
    apply_lines(copy, parts_.script->lines_of(copy.tick()),
                [](const NumberedLine& /*line*/, const std::string& /*reason*/) {});
    return copy;
}

void Timeline::apply(CommandList& list) {
    const std::vector<Command>& commands = list.commands;
    if (commands.empty()) return;
    has_unplayed_lines_ = true;
    if (commands.size() == 1) return apply_alone(list, 0);
    // Commands are quicker together, but only one that is applied alone tells which unit it made, or what it
    // dealt.
    std::size_t begin = 0;
    for (std::size_t at = 0; at < commands.size() && !list.only_moves; ++at) {
        if (!can_add_a_unit(commands[at], *world_.rules()) &&
            !std::holds_alternative<command::Strike>(commands[at]))
            continue;
        apply_together(list, std::exchange(begin, at + 1), at);
        apply_alone(list, at);
    }
    apply_together(list, begin, commands.size());
}

void Timeline::apply_alone(CommandList& list, std::size_t at) {
    const Outcome& outcome = list.last = world_.apply(list.commands[at]);
    if (!outcome.accepted())
        return list.refusals.push_back({list.indexes[at], pb::ERROR_CODE_REJECTED, outcome.rejection});
    keep_accepted({&list.commands[at], 1});
    if (std::holds_alternative<command::Spawn>(list.commands[at])) list.spawned.push_back(outcome.unit);
    if (outcome.summoned != 0) list.summoned.push_back(outcome.summoned);
    if (outcome.dealt) list.dealt.push_back(*outcome.dealt);
}

void Timeline::apply_together(CommandList& list, std::size_t begin, std::size_t end) {
    if (begin == end) return;
    std::vector<std::size_t> rejected;
    world_.apply(std::span(list.commands).subspan(begin, end - begin), [&](std::size_t index,
                                                                           std::string reason) {
        rejected.push_back(begin + index);
        list.refusals.push_back({list.indexes[begin + index], pb::ERROR_CODE_REJECTED, std::move(reason)});
    });
    rejected.push_back(end);
    for (const std::size_t gap : rejected) {
        keep_accepted(std::span(list.commands).subspan(begin, gap - begin));
        begin = gap + 1;
    }
}

void Timeline::keep_accepted(std::span<const Command> commands) {
    if (parts_.recorder && !commands.empty()) {
        Scenario lines;
        lines.append(commands, world_.tick());
        record(lines.lines());
    }
    for (std::size_t at = 0; at < commands.size() && transcript_.takes_commands(); ++at)
        transcript_.add(commands[at], world_.tick());
}

void Timeline::check_expectations() {
    for (const auto& [line, number] : parts_.script->lines_of(world_.tick())) {
        if (!line->has_expect()) continue;
        const pb::Event answer = answer_query(world_, *line);
        const std::string reason = answer.expect_failed().reason() + answer.rejected().reason();
        if (reason.empty() || !failed_expectations_.insert(number).second) continue;
        log::error(fmt::format("{}:{}: the expectation fails in tick {}: {}", parts_.script->name(), number,
                               world_.tick(), reason));
    }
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
    if (parts_.checks_expectations && parts_.script) check_expectations();
    on_simulated();
    world_.advance();
    opened_ = has_unplayed_lines_ = false;
    inherited_lines_.clear();
    if (parts_.recorder) parts_.recorder->end_tick(world_, hash);
    if (parts_.journal) parts_.journal->end_tick(hash);
    rotate_journal();
    if (parts_.playback && at_end()) parts_.playback->check_end(world_);
}

void Timeline::prepare_to_restore(Save& save, bool keeps_script) {
    save.header.set_scripted(keeps_script);
    // Tick 0 is always opened at once, and a map's commands leave no digests.
    save.header.set_mid_tick(keeps_script &&
                             (save.world.tick() == 0 || !save.header.applied_lines().empty()));
}

void Timeline::replace(Save save, bool keeps_start) {
    transcript_ = Transcript(save, "was restored from a save", keeps_start && !save.is_rollback);
    if (parts_.journal) parts_.journal->restarted(save);
    world_ = std::move(save.world);
    inherited_lines_.assign(save.header.applied_lines().begin(), save.header.applied_lines().end());
    if (!save.header.scripted()) parts_.script.reset();
    preview_.reset();
    opened_ = has_unplayed_lines_ = save.header.mid_tick();
}

void Timeline::start_recording(RecordingPlan plan) {
    parts_.recording = std::move(plan);
    parts_.recorder =
        std::make_shared<Recorder>(parts_.recording, world_, has_unplayed_lines_, parts_.background);
}

std::shared_ptr<const Recorder> Timeline::end_recording() {
    if (parts_.recorder) finish_recorder({});
    parts_.recording = {};
    return std::exchange(parts_.recorder, nullptr);
}

Timeline::Fork Timeline::fork() const {
    Fork copy{save(), parts_.script};
    copy.save.world.forget_commands();
    copy.save.header.set_mid_tick(has_unplayed_lines_);
    return copy;
}

pb::file::Header Timeline::applied_lines() const {
    std::set<std::uint64_t> digests(inherited_lines_.begin(), inherited_lines_.end());
    if (opened_ && parts_.script) {
        for (const NumberedLine& numbered : parts_.script->lines_of(world_.tick())) {
            if (numbered.number != 0 && !is_query(*numbered.line)) digests.insert(digest_of(*numbered.line));
        }
    }
    pb::file::Header header;
    header.mutable_applied_lines()->Add(digests.begin(), digests.end());
    return header;
}

void Timeline::rotate_journal() {
    if (parts_.journal && parts_.journal->wants_segment(world_, has_unplayed_lines_)) start_segment();
}

void Timeline::start_segment() {
    // A recovery can fill a gap in the recording only as far back as the newest keyframe. So the recording
    // goes to disk first.
    if (parts_.recorder) parts_.recorder->sync();
    pb::file::Header about = applied_lines();
    about.set_mid_tick(has_unplayed_lines_);
    transcript_.store_in(about);
    parts_.journal->start_segment(world_, about);
}

void Timeline::finish(const Task& done) {
    // With a last keyframe the next start need not play the log again, perhaps under a rule that has changed.
    if (parts_.journal && !has_unplayed_lines_) start_segment();
    parts_.recorder ? finish_recorder(done) : done();
}

void Timeline::finish_recorder(const Task& done) {
    if (!has_unplayed_lines_ || at_end()) return parts_.recorder->finish(world_, done);
    // A recording holds whole ticks, so the last commands need their tick. It is played on a copy, so that
    // the match resumes where it was.
    World last = world_;
    last.simulate();
    const std::uint64_t hash = last.tick_hash();
    last.advance();
    parts_.recorder->end_tick(last, hash);
    parts_.recorder->finish(last, done);
}

}  // namespace aurasim

#include "server/wire/scenario/playing.hpp"

#include "server/wire/answers.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {

Outcome apply_line(World& world, const pb::Line& line) {
    auto converted = to_command(line, *world.rules());
    if (auto* reason = std::get_if<std::string>(&converted)) return {0, std::move(*reason)};
    return world.apply(std::get<Command>(converted));
}

void apply_lines(World& world, std::span<const NumberedLine> lines, const OnRejected& on_rejected) {
    if (lines.empty()) return;
    // Commands are applied in batches, so that the world can prefetch their units and use its threads.
    constexpr std::size_t batch_size = 32'768;
    std::vector<Command> commands;
    std::vector<const NumberedLine*> origins;
    commands.reserve(std::min(batch_size, lines.size()));
    origins.reserve(commands.capacity());
    const auto flush = [&] {
        world.apply(commands, [&](std::size_t index, const std::string& reason) {
            on_rejected(*origins[index], reason);
        });
        commands.clear();
        origins.clear();
    };
    for (const NumberedLine& numbered : lines) {
        if (is_query(*numbered.line)) continue;
        const auto converted = to_command(*numbered.line, *world.rules());
        if (const auto* reason = std::get_if<std::string>(&converted)) {
            flush();
            on_rejected(numbered, *reason);
            continue;
        }
        commands.push_back(std::get<Command>(converted));
        origins.push_back(&numbered);
        if (commands.size() == batch_size) flush();
    }
    flush();
}

void apply_lines_with_seed(World& world, std::span<const NumberedLine> lines, std::uint64_t seed,
                           const OnRejected& on_rejected) {
    apply_lines(world, lines, on_rejected);
    if (std::ranges::any_of(lines, [](const NumberedLine& each) { return each.line->has_seed(); }))
        world.apply(command::Seed{seed});
}

void play_tick(World& world, std::span<const NumberedLine> lines, TickListener* listener) {
    std::size_t reported = 0;
    const auto report_events = [&] {
        listener->on_events(world, world.events().subspan(reported));
        reported = world.events().size();
    };
    apply_lines(world, lines, [&](const NumberedLine& numbered, const std::string& reason) {
        if (listener == nullptr) return;
        report_events();
        pb::Event message;
        message.set_tick(world.tick());
        message.mutable_rejected()->set_line(numbered.number);
        message.mutable_rejected()->set_reason(reason);
        listener->on_message(message);
    });
    world.simulate();
    if (listener == nullptr) return;
    report_events();
    for (const NumberedLine& numbered : lines) {
        if (!is_query(*numbered.line)) continue;
        pb::Event answer = answer_query(world, *numbered.line);
        if (answer.has_rejected()) answer.mutable_rejected()->set_line(numbered.number);
        if (answer.has_expect_failed()) answer.mutable_expect_failed()->set_line(numbered.number);
        if (answer.kind_case() != pb::Event::KIND_NOT_SET) listener->on_message(answer);
    }
}

}  // namespace aurasim

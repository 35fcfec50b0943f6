// What is measured beside the tick: recording, frames, saves and seeking.
#include "server/record/disk/memory.hpp"
#include "server/record/format/save.hpp"
#include "server/record/replays/playback.hpp"
#include "server/record/replays/recorder.hpp"
#include "server/stream/feed.hpp"
#include "server/stream/frame_encoder.hpp"
#include "server/wire/commands.hpp"
#include "tests/bench/measure.hpp"

namespace aurasim::bench {
namespace {

/// Takes bytes and keeps none, so that the machine's disk is not what is measured.
class NullFile final : public MemoryFile {
public:
    NullFile() : MemoryFile("null") {}
    void append(std::string_view /*bytes*/) override {}
};

/// Plays one tick from lines, as `run` does, with a recorder or without.
double time_tick(World& world, const std::vector<Command>& commands, Recorder* recorder) {
    google::protobuf::Arena arena;
    std::vector<NumberedLine> lines;
    for (const Command& command : commands) {
        auto* line = google::protobuf::Arena::CreateMessage<pb::Line>(&arena);
        to_line(command, *line);
        line->set_tick(world.tick());
        lines.push_back({line});
    }
    return seconds_of([&] {
        play_tick(world, lines, nullptr);
        if (recorder == nullptr) return world.advance();
        const std::uint64_t hash = world.tick_hash();
        world.advance();
        recorder->add_lines(lines);
        recorder->end_tick(world, hash);
    });
}

/// Stretches with and without alternate, so that a change in the machine's speed falls on both.
double recording_share(World& world, Workload& workload) {
    constexpr int stretch = 10;
    Recorder recorder(std::make_shared<NullFile>(), world);
    std::array<Samples, 2> totals;
    for (std::size_t round = 0; round < 2 * measured_ticks / stretch; ++round) {
        double total = 0;
        for (int tick = 0; tick < stretch; ++tick) {
            total += time_tick(world, workload.next_tick(), round % 2 == 0 ? nullptr : &recorder);
        }
        totals.at(round % 2).add(total);
    }
    return totals[1].median() / totals[0].median() - 1;
}

void measure_frames(World& world, Workload& workload, Extras& extras) {
    Samples bytes;
    Samples seconds;
    for (int tick = 0; tick < 50; ++tick) {
        world.apply(workload.next_tick(), {});
        world.simulate();
        const auto events = static_cast<double>(world.events().size());
        Encoded frame;
        seconds.add(seconds_of([&] {
                        frame = Encoded::from(make_frame(*world.rules(), world.tick(), world.events(), true),
                                              Encoding::delimited);
                    }) /
                    events);
        bytes.add(static_cast<double>(frame.bytes->size()) / events);
        world.advance();
    }
    extras.packed_bytes = bytes.median();
    extras.packed_seconds = seconds.median();
}

}  // namespace

Extras measure_extras(std::size_t units) {
    Workload workload(Shape::armies, units);
    World world = warmed_up(workload);
    Extras extras;
    extras.recording_share = recording_share(world, workload);
    measure_frames(world, workload, extras);

    const auto file = std::make_shared<MemoryFile>("save");
    extras.save_seconds = seconds_of([&] { write_save(*file, world); });
    extras.load_seconds = seconds_of([&] { load_save(BlockIndex(file)); });
    Samples snapshots;
    Samples keyframes;
    for (int round = 0; round < 5; ++round) {
        std::shared_ptr<const SharedSnapshot> still;
        std::optional<World> copy;
        snapshots.add(seconds_of([&] { still = Feed(world, {}).snapshot(world); }));
        keyframes.add(seconds_of([&] { copy.emplace(world); }));
    }
    extras.snapshot_seconds = snapshots.median();
    extras.keyframe_seconds = keyframes.median();
    return extras;
}

double time_seek() {
    constexpr Tick ten_hours = 10 * 3600 * ticks_per_second;
    Workload workload(Shape::melee, 1000);
    World world(workload.rules());
    const auto file = std::make_shared<MemoryFile>("recording");
    Recorder recorder(file, world);
    while (world.tick() < ten_hours) time_tick(world, workload.next_tick(), &recorder);
    recorder.finish(world);

    double slowest = 0;
    for (Tick tick = ten_hours - 1; tick > ten_hours - 10'000; tick -= 499) {
        slowest = std::max(slowest, seconds_of([&] { Playback(BlockIndex(file)).seek(tick); }));
    }
    return slowest;
}

double time_large_seek(Shape shape) {
    Workload workload(shape, 100'000);
    World world(workload.rules());
    const auto file = std::make_shared<MemoryFile>("recording");
    Recorder recorder(file, world);
    std::vector<Tick> keyframes;
    for (std::uint64_t size = 0; keyframes.size() < 4; size = file->size()) {
        time_tick(world, workload.next_tick(), &recorder);
        if (file->size() != size && BlockIndex(file).blocks().back().kind == BlockKind::keyframe)
            keyframes.push_back(world.tick());
    }
    recorder.finish(world);

    double slowest = 0;
    for (const Tick tick : keyframes)
        slowest = std::max(slowest, seconds_of([&] { Playback(BlockIndex(file)).seek(tick - 1); }));
    return slowest;
}

}  // namespace aurasim::bench

#pragma once

#include "server/record/format/play_blocks.hpp"
#include "server/wire/scenario/playing.hpp"

namespace aurasim {

/// A recording that stops before it has a world to start from.
class EmptyRecording : public InputError {
public:
    using InputError::InputError;
};

/// A recording being played: it supplies each tick's lines, and checks the hashes that they lead to.
class Playback {
public:
    /// Throws InputError. A file that is cut or damaged after its first keyframe still opens; index() tells
    /// how it ends.
    explicit Playback(BlockIndex index);
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    ~Playback() = default;

    [[nodiscard]] const BlockIndex& index() const { return index_; }
    [[nodiscard]] const std::shared_ptr<const Ruleset>& rules() const { return rules_; }

    /// The id of the server's match that it was recorded from; 0 if there was none.
    [[nodiscard]] std::uint64_t match_id() const { return match_id_; }

    /// A warning if the recording was made with another logic revision, in which case no hash is checked.
    /// Otherwise empty.
    [[nodiscard]] const std::string& notice() const { return notice_; }

    /// Throws InputError if the file has bad bytes. One that is only cut short passes.
    void refuse_if_damaged() const;

    /// notice(), and a warning if the file is not whole. Each names the file.
    [[nodiscard]] std::vector<std::string> warnings() const;

    [[nodiscard]] Tick first_tick() const { return index_.blocks()[keyframes_.front()].tick; }

    /// One past the last tick that can be played.
    [[nodiscard]] Tick end_tick() const { return end_tick_; }

    /// The world at the start of a tick from first_tick() to end_tick(). Playing goes on from there.
    World seek(Tick tick);

    /// Simulates the coming tick, which must be before end_tick(), and checks its hash. The caller then calls
    /// World::advance().
    void play(World& world, TickListener* listener);

    /// The lines of the tick that was last played. They are valid until the next.
    [[nodiscard]] std::span<const NumberedLine> lines() const { return lines_; }

    /// Checks a world at end_tick() against the recorded hash of its whole state.
    void check_end(const World& world);

    /// The hash that the recording holds for the tick last played.
    [[nodiscard]] std::uint64_t recorded_hash() const { return recorded_hash_; }

    /// Names the first tick whose hash differed; empty if none has.
    [[nodiscard]] const std::string& mismatch() const { return mismatch_; }

private:
    void compare(Tick tick, std::string_view what, std::uint64_t recorded, std::uint64_t played);

    BlockIndex index_;
    std::shared_ptr<const Ruleset> rules_;
    std::string notice_;
    std::vector<std::size_t> keyframes_;  // The index of each keyframe's first block.
    Tick end_tick_ = 0;
    std::uint64_t match_id_ = 0;
    bool starts_mid_tick_ = false;
    std::optional<PlayReader> reader_;
    std::span<const NumberedLine> lines_;
    std::uint64_t recorded_hash_ = 0;
    std::string mismatch_;
};

}  // namespace aurasim

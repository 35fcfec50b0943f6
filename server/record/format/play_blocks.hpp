#pragma once

#include <deque>

#include "aurasim/v1/record.pb.h"
#include "server/record/container/container.hpp"
#include "server/wire/scenario/scenario.hpp"

/// The blocks that hold lines and tick hashes, in recordings and in a journal's logs.
namespace aurasim {

struct PlayBlock {
    Tick tick = 0;
    std::string content;
    BlockKind kind = BlockKind::play;  ///< A journal queues its pace blocks among the play blocks.
};

/// Gathers lines and hashes into blocks of bounded size.
class PlayBuffer {
public:
    explicit PlayBuffer(Tick tick) : first_tick_(tick) {}

    /// Adds a line of the coming tick. Its `tick` field must name that tick.
    void add_line(const NumberedLine& numbered);
    void end_tick(std::uint64_t hash) { rest_.add_tick_hashes(hash); }

    [[nodiscard]] int ticks() const { return rest_.tick_hashes_size(); }
    [[nodiscard]] bool has_full_block() const { return !full_.empty(); }

    /// Returns the blocks gathered so far, which may be none, and empties the buffer.
    std::vector<PlayBlock> take();

private:
    void seal();

    Tick first_tick_;
    std::string lines_;  // Encoded Play.lines. Joined to the encoded rest, they parse as one message.
    pb::file::Play rest_;
    std::vector<PlayBlock> full_;
};

/// Reads play blocks back, a tick at a time. Throws InputError.
class PlayReader {
public:
    struct PlayedTick {
        std::vector<NumberedLine> lines;    ///< Valid until the next call.
        std::optional<std::uint64_t> hash;  ///< None for a tick that was begun and not played.
    };

    PlayReader(const BlockIndex& index, std::size_t first_block, Tick tick)
        : index_(&index), next_block_(first_block), tick_(tick) {}

    const PlayedTick& next();

private:
    struct Loaded {
        google::protobuf::Arena arena;
        pb::file::Play* play = google::protobuf::Arena::CreateMessage<pb::file::Play>(&arena);
        int next_line = 0;
        int next_hash = 0;
    };

    bool load_block();
    void take_lines(Loaded& block);
    [[noreturn]] void fail() const;

    const BlockIndex* index_;
    std::size_t next_block_;
    Tick tick_;
    std::deque<std::unique_ptr<Loaded>> loaded_;  // Earlier blocks stay while `played_` points into them.
    PlayedTick played_;
};

}  // namespace aurasim

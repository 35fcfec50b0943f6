#include "server/record/diff/compare_files.hpp"

#include <fmt/format.h>

#include "server/record/format/save.hpp"
#include "server/record/replays/playback.hpp"
#include "server/wire/events.hpp"

namespace aurasim {
namespace {

/// A recording or a save. A save is treated as a recording with no ticks.
class History {
public:
    History(BlockIndex index, std::vector<std::string>& notices) {
        if (index.kind() == FileKind::save) {
            world_ = load_save(index).world;
            first_ = end_ = world_->tick();
            return;
        }
        if (index.ending() > BlockIndex::Ending::cut) {
            throw InputError(fmt::format("{}: the recording is {}. Get a fresh copy", index.name(),
                                         index.describe_ending()));
        }
        if (!index.is_whole()) {
            notices.push_back(fmt::format("{}: the recording is {}", index.name(), index.describe_ending()));
        }
        playback_.emplace(std::move(index));
        if (!playback_->notice().empty()) notices.push_back(playback_->notice());
        first_ = playback_->first_tick();
        end_ = playback_->end_tick();
    }

    [[nodiscard]] bool is_recording() const { return playback_.has_value(); }
    [[nodiscard]] Tick first() const { return first_; }
    [[nodiscard]] Tick end() const { return end_; }
    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const Playback& playback() const { return *playback_; }

    void go_to(Tick tick) {
        if (playback_) world_ = playback_->seek(std::clamp(tick, first_, end_));
    }

    /// Plays one tick, and returns its hash.
    std::uint64_t play() {
        playback_->play(*world_, nullptr);
        const std::uint64_t hash = world_->tick_hash();
        world_->advance();
        return hash;
    }

private:
    std::optional<Playback> playback_;
    std::optional<World> world_;
    Tick first_ = 0;
    Tick end_ = 0;
};

std::optional<Difference> first_divergence(History& a, History& b, bool same_rules,
                                           const std::function<void(double)>& progress) {
    const Tick start = std::max(a.first(), b.first());
    const Tick end = std::min(a.end(), b.end());
    a.go_to(start);
    b.go_to(start);
    if (auto found = compare_worlds(a.world(), b.world())) return found;

    // With equal rules, equal worlds can only diverge at a tick whose commands differ, and the cheap tick
    // hash shows that. With different rules any unit may diverge at any tick, so the whole state is hashed
    // each time.
    while (a.world().tick() < end) {
        const bool same_tick = a.play() == b.play();
        if ((!same_tick || !same_rules) && a.world().state_hash() != b.world().state_hash()) {
            return compare_worlds(a.world(), b.world());
        }
        const bool checked = a.playback().notice().empty() && b.playback().notice().empty();
        if (checked && same_tick && a.playback().recorded_hash() != b.playback().recorded_hash()) {
            return Difference{a.world().tick() - 1, 0, "recorded hash",
                              hash_text(a.playback().recorded_hash()),
                              hash_text(b.playback().recorded_hash())};
        }
        if (progress) progress(static_cast<double>(a.world().tick() - start) / (end - start));
    }
    if (!a.is_recording() || !b.is_recording() || a.end() == b.end()) return std::nullopt;
    return Difference{end, 0, "ticks played", fmt::to_string(a.end()), fmt::to_string(b.end())};
}

}  // namespace

Comparison compare_files(BlockIndex a, BlockIndex b, const std::function<void(double)>& progress) {
    Comparison result;
    History left(std::move(a), result.notices);
    History right(std::move(b), result.notices);
    const auto rules_of = [](const History& history) -> const Definitions& {
        return (history.is_recording() ? history.playback().rules() : history.world().rules())->definitions();
    };
    const std::string in_rules = first_difference(rules_of(left), rules_of(right));
    if (!in_rules.empty()) {
        result.notices.push_back(fmt::format("the two carry different rules, first in {}", in_rules));
    }
    result.difference = first_divergence(left, right, in_rules.empty(), progress);
    return result;
}

}  // namespace aurasim

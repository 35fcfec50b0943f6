#pragma once

#include "server/trials/battle.hpp"
#include "server/trials/ledger.hpp"

#include <functional>
#include <map>
#include <vector>

namespace aurasim {

struct TrialOptions {
    std::uint32_t trials = 1;
    std::uint64_t first_seed = 0;
    unsigned threads = 1;
    bool samples_life = false;
    std::function<void(double)> progress{};  ///< It gets the share that is done, from one thread at a time.
};

/// What came of some trials.
struct Tally {
    static constexpr Tick ticks_between_samples = 5;

    struct Rejection {
        std::uint32_t trials = 0;
        std::uint32_t first_trial = 0;
        std::string reason;  ///< In the first of them.
    };

    std::vector<std::uint32_t> wins{};  ///< For each side.
    std::uint32_t unfinished = 0;
    std::vector<Tick> ticks{};  ///< How long each took, ascending.
    Ledger ledger{};
    /// For each side and each sample, how much the sum of its life over all trials has changed since the last
    /// sample. So a trial that is over keeps its last value.
    std::vector<std::vector<Wide>> life_changes{};
    std::map<std::uint32_t, Rejection> rejections{};  ///< By line number, after tick 0.
};

/// Plays the battle once with each seed, until at most one side has living units. The result does not depend
/// on the number of threads.
Tally play_trials(const Battle& battle, const TrialOptions& options);

}  // namespace aurasim

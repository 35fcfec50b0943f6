#pragma once

#include <optional>
#include <vector>

#include "server/wire/responses.hpp"
#include "sim/rules/ruleset.hpp"

namespace aurasim {

/// The commands of one request on their way through a match, and what becomes of them.
struct CommandList {
    struct Refusal {
        std::uint32_t index = 0;
        pb::ErrorCode code = pb::ERROR_CODE_REJECTED;
        std::string reason;
    };

    /// Those that are not refused so far, each with its index in the request.
    std::vector<Command> commands{};
    std::vector<std::uint32_t> indexes{};
    std::vector<Refusal> refusals{};
    bool only_moves = true;  ///< All are `move` or `place`, which add no unit and so need fewer checks.

    Tick tick = 0;  ///< In which they were applied.
    std::vector<UnitId> spawned{}, summoned{};
    std::vector<Amount> dealt{};  ///< By each strike.
    Outcome last{};  ///< Of the last command that was applied by itself, as a lone one always is.
    std::optional<pb::Response> error{};  ///< Set if the request failed as a whole.

    /// Takes a Command, or one of its kinds.
    template <class Given>
    void add(const Given& command) {
        indexes.push_back(next_index());
        const Command& added = commands.emplace_back(command);
        only_moves = only_moves && (std::holds_alternative<command::Place>(added) ||
                                    std::holds_alternative<command::Move>(added));
    }
    void add_refused(pb::ErrorCode code, std::string reason) {
        refusals.push_back({next_index(), code, std::move(reason)});
    }
    [[nodiscard]] std::uint32_t next_index() const {
        return static_cast<std::uint32_t>(commands.size() + refusals.size());
    }
};

/// `rules` are only for the words of a refusal.
CommandList read_commands(const pb::Command& command, const Ruleset& rules);
CommandList read_commands(const pb::Batch& batch, const Ruleset& rules);

std::size_t count_commands(const pb::Batch& batch);

/// Returns what is wrong with the batch's columns, or an empty string.
std::string validate_columns(const pb::Batch& batch);

/// The answer to a lone command.
pb::Response command_response(CommandList done);

/// The answer to a batch, without its observation.
pb::Response batch_response(CommandList done);

}  // namespace aurasim

// Many commands at once, with the same result as one after another.
#include "sim/world/systems/checks.hpp"
#include "sim/world/systems/command_fetcher.hpp"
#include "sim/world/systems/hashing.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {
namespace {

/// The bulk of a battle. Such commands to different units have no bearing on one another.
bool is_local(const Command& command) {
    return std::holds_alternative<command::Move>(command) || std::holds_alternative<command::Damage>(command);
}

/// Whether a local command would be accepted, tell no event, and write only its unit and that shelf's walks.
bool stays_on_its_shelf(const Core& core, const Command& command, Slot slot) {
    const Body& body = core.units.body(slot);
    if (body.postponed || !objection_to(core, command, slot).empty()) return false;
    if (const auto* damage = std::get_if<command::Damage>(&command)) {
        return !body.draining && life_of(core, slot) > damage->amount;
    }
    return !core.kit(body).provides && (body.walking() || core.walks.has_spare(slot));
}

class Batch {
public:
    Batch(Core& core, Workspace& workspace, std::span<const Command> commands, const OnRejection& on_rejected)
        : core_(core), workspace_(workspace), commands_(commands), on_rejected_(on_rejected) {}

    void apply() {
        constexpr std::size_t worth_splitting = 2048;
        std::size_t done = 0;
        for (std::size_t first = 0; workspace_.workers.threads() > 1 && first < commands_.size();) {
            std::size_t end = first;
            while (end < commands_.size() && is_local(commands_[end])) ++end;
            if (end - first >= worth_splitting) {
                apply_in_turn(done, first);
                apply_by_shelves(first, done = end);
            }
            first = end + 1;
        }
        apply_in_turn(done, commands_.size());
    }

private:
    void apply_one(std::size_t index) {
        Outcome outcome = apply_command(core_, commands_[index]);
        if (!outcome.accepted()) on_rejected_(index, std::move(outcome.rejection));
    }

    void apply_in_turn(std::size_t begin, std::size_t end) {
        CommandFetcher fetcher(core_, commands_.subspan(begin, end - begin));
        for (std::size_t index = begin; index < end; ++index) {
            fetcher.before(index - begin);
            apply_one(index);
        }
    }

    /// Threads take a shelf at a time. The few commands that reach further wait, and so do all later ones to
    /// the same unit.
    void apply_by_shelves(std::size_t begin, std::size_t end) {
        for (std::vector<std::size_t>& indexes : workspace_.commands_by_shelf) recycle(indexes, core_);
        for (std::size_t index = begin; index < end; ++index) {
            workspace_.commands_by_shelf[subject_of(commands_[index]) % refresh_period].push_back(index);
        }
        workspace_.workers.split(
            refresh_period, 1, [&](std::size_t share, std::size_t first, std::size_t last) {
                for (std::size_t shelf = first; shelf < last; ++shelf) {
                    apply_on_shelf(workspace_.commands_by_shelf[shelf], workspace_.shares[share].postponed);
                }
            });

        std::vector<std::size_t>& postponed = workspace_.postponed;
        recycle(postponed, core_);
        for (Share& share : workspace_.used_shares()) {
            postponed.insert(postponed.end(), share.postponed.begin(), share.postponed.end());
            recycle(share.postponed, core_);
        }
        std::ranges::sort(postponed);
        CommandFetcher fetcher(core_, commands_, postponed);
        for (std::size_t index = begin, next = 0; index < end; ++index) {
            if (next == postponed.size() || postponed[next] != index) {
                add_to_digest(core_.commands, commands_[index]);
                continue;
            }
            fetcher.before(next++);
            if (const auto slot = core_.units.find(subject_of(commands_[index]))) {
                core_.units.body(*slot).postponed = false;
            }
            apply_one(index);
        }
    }

    void apply_on_shelf(std::span<const std::size_t> indexes, std::vector<std::size_t>& postponed) {
        CommandFetcher fetcher(core_, commands_, indexes);
        for (std::size_t place = 0; place < indexes.size(); ++place) {
            fetcher.before(place);
            const Command& command = commands_[indexes[place]];
            const std::optional<Slot> slot = core_.units.find(subject_of(command));
            if (slot && stays_on_its_shelf(core_, command, *slot)) {
                carry_out(core_, command, *slot);
                continue;
            }
            if (slot) core_.units.body(*slot).postponed = true;
            postponed.push_back(indexes[place]);
        }
    }

    Core& core_;
    Workspace& workspace_;
    std::span<const Command> commands_;
    const OnRejection& on_rejected_;
};

}  // namespace

void apply_commands(Core& core, Workspace& workspace, std::span<const Command> commands,
                    const OnRejection& on_rejected) {
    Batch(core, workspace, commands, on_rejected).apply();
}

}  // namespace aurasim

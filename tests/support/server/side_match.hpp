#pragma once

#include <set>

#include "tests/support/server/fakes.hpp"

namespace aurasim::test {

/// An admin in the seeded simulator who creates, steps, pauses, restores and closes a second match, which is
/// recorded. It keeps all that a restart may bring back: what was last acknowledged, and whatever was asked
/// for since.
class SideMatch {
public:
    /// Call it at each start of the server. Throws std::logic_error if the match is in no state that it may
    /// be in.
    void on_start(FakeServer& server);

    /// Sends the next request, unless one is still unanswered.
    void act(FakeServer& server, Random& random);

    /// Takes in the answer, if it has come. True if that acknowledged a change.
    bool take_answer();

    [[nodiscard]] bool is_restoring() const { return client_ && is_restoring_; }

    /// Throws std::logic_error unless every recording plays, and together they hold every acknowledged spawn.
    void check_recordings(Folder& library) const;

private:
    template <class Value>
    struct Possible {
        std::set<Value> values;
        std::optional<Value> asked{};

        void ask(Value value) { values.insert(asked.emplace(value)); }
        void settle(bool is_acknowledged) {
            if (asked && is_acknowledged) values = {*asked};
            asked.reset();
        }
    };

    void ask(FakeServer& server, std::string_view json, std::string_view own_match = "default");

    std::shared_ptr<FakeClient> client_;
    std::uint32_t awaited_id_ = 0;
    bool is_saving_ = false;
    bool is_restoring_ = false;
    std::size_t requests_ = 0;
    UnitId asked_spawn_ = 0;
    std::vector<UnitId> spawned_;
    Tick saved_tick_ = 0;
    Possible<bool> exists_{{false}};
    Possible<bool> paused_{{false}};
    Possible<Tick> tick_{{0}};
};

}  // namespace aurasim::test

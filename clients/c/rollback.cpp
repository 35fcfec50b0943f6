// The typed calls of rollback netcode: step, snapshot, restore and hash.
#include <fmt/format.h>

#include "clients/c/client.hpp"

struct aurasim_state {  // NOLINT(readability-identifier-naming)
    std::weak_ptr<const aurasim::Match> match;
    aurasim::Save save;
};

using namespace aurasim;     // NOLINT(google-build-using-namespace)
using namespace aurasim::c;  // NOLINT(google-build-using-namespace)

aurasim_status aurasim_step(aurasim_client* client, uint32_t ticks) {
    return with_client(client, "aurasim_step", [&] {
        Match& match = client->connection.match();
        if (!match.takes_steps())
            throw InputError("the match runs by the clock; pause it, or create it with `step`");
        if (ticks > limits::tick + 1 - match.world().tick())
            throw InputError(fmt::format("tick {} is the last that can be played", limits::tick));
        if (ticks != 0 && match.at_end()) throw InputError("the match is at its end");
        for (; ticks != 0 && !match.at_end(); --ticks) {
            match.play_tick();
            client->server->host.value().run();
        }
    });
}

aurasim_status aurasim_snapshot(aurasim_client* client, aurasim_state** state) {
    return with_client(client, "aurasim_snapshot", [&] {
        require(state, "state");
        *state = nullptr;
        Match& match = client->connection.match();
        const auto keep = [&](Save copy) {
            copy.world.forget_commands();
            copy.is_rollback = true;
            Timeline::prepare_to_restore(copy, true);
            *state = new aurasim_state{match.weak_from_this(), std::move(copy)};
        };
        match.files().save(keep, [](const pb::Response& /*stopped*/) {});
        if (*state == nullptr) throw std::runtime_error("the match has stopped");
    });
}

void aurasim_free_state(aurasim_state* state) {
    delete state;
}

aurasim_status aurasim_restore(aurasim_client* client, const aurasim_state* state) {
    return with_client(client, "aurasim_restore", [&] {
        require(state, "state");
        Match& match = client->connection.match();
        if (state->match.lock().get() != &match)
            throw InputError("the snapshot is of another match; a save can go from one to another");
        const auto answer = std::make_shared<pb::Response>();
        match.files().restore(std::make_shared<Save>(state->save),
                              [answer](pb::Response given) { *answer = std::move(given); });
        client->server->host.value().run();
        if (answer->error().code() == pb::ERROR_CODE_INVALID) throw InputError(answer->error().message());
        if (answer->has_error()) throw std::runtime_error(answer->error().message());
    });
}

aurasim_status aurasim_hash(aurasim_client* client, uint64_t* hash) {
    return with_client(client, "aurasim_hash", [&] {
        require(hash, "hash");
        *hash = client->connection.match().world().state_hash();
    });
}

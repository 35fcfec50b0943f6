#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "server/cli/clients/connect.hpp"
#include "server/cli/inputs.hpp"
#include "server/output/output.hpp"
#include "server/output/printer.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/packed.hpp"

namespace aurasim {
namespace {

pb::Request subscription_for(const WatchOptions& options) {
    pb::Request request;
    pb::Subscribe& subscribe = *request.mutable_subscribe();
    subscribe.set_packed(true);
    subscribe.set_combat(options.combat);
    subscribe.mutable_owners()->Add(options.owners.begin(), options.owners.end());
    subscribe.mutable_units()->Add(options.units.begin(), options.units.end());
    if (options.region.empty()) return request;
    if (options.region.size() != 4) {
        throw InputError("--region takes four numbers, as in --region=-500,-500,500,500");
    }
    subscribe.mutable_region()->set_min_x(options.region[0]);
    subscribe.mutable_region()->set_min_y(options.region[1]);
    subscribe.mutable_region()->set_max_x(options.region[2]);
    subscribe.mutable_region()->set_max_y(options.region[3]);
    return request;
}

/// A snapshot is printed as the events that would lead to it.
void print_snapshot(const pb::Snapshot& snapshot, Printer& printer) {
    pb::Event event;
    event.set_tick(snapshot.tick());
    for (const pb::UnitSpawn& unit : snapshot.units()) {
        (*event.mutable_unit_spawn() = unit).set_entered(true);
        printer.on_message(event);
    }
    for (const pb::BuffAdd& buff : snapshot.buffs()) {
        *event.mutable_buff_add() = buff;
        printer.on_message(event);
    }
    for (const pb::EffectSpawn& effect : snapshot.effects()) {
        *event.mutable_effect_spawn() = effect;
        printer.on_message(event);
    }
}

void print_restart(const pb::Snapshot& snapshot, bool json) {
    const std::string& cause = pb::Snapshot::Cause_Name(snapshot.cause());
    if (json) {
        return write_output(
            fmt::format("{{\"tick\":{},\"snapshot\":{{\"cause\":\"{}\"}}}}\n", snapshot.tick(), cause));
    }
    print_line(fmt::format("starting over at tick {}: {}", snapshot.tick(),
                           snapshot.cause() == pb::Snapshot::CAUSE_FELL_BEHIND
                               ? "this client fell behind"
                               : "the match was moved to another point"));
}

}  // namespace

Exit watch(const CommonOptions& common, const WatchOptions& options) {
    // A signal can exit at once: output is flushed after each frame, and there is nothing to clean up.
    for (const int signal : {SIGINT, SIGTERM}) {
        static_cast<void>(std::signal(signal, [](int /*signal*/) { _exit(0); }));
    }
    const pb::Request subscribe = subscription_for(options);
    Client client = open_client(options);
    const std::optional<pb::Catalog> catalog =
        common.json ? std::nullopt : std::optional(fetch_catalog(client));
    Printer printer(catalog ? &*catalog : nullptr);
    client.send(subscribe);

    bool within_snapshot = true;
    while (std::optional<pb::Response> response = client.receive()) {
        if (response->has_error()) {
            throw InputError(fmt::format("{}: {}", options.connect, response->error().message()));
        }
        if (response->has_goodbye()) {
            log::info(response->goodbye().reason());
            return Exit::done;
        }
        bool done = false;
        if (response->has_snapshot()) {
            if (!std::exchange(within_snapshot, response->snapshot().more())) {
                print_restart(response->snapshot(), common.json);
            }
            print_snapshot(response->snapshot(), printer);
            done = !within_snapshot && response->snapshot().tick() > options.until.value_or(never);
        } else if (response->has_frame()) {
            unpack_events(*response->mutable_frame());
            for (const pb::Event& event : response->frame().events()) printer.on_message(event);
            done = response->frame().tick() >= options.until.value_or(never);
        }
        flush_output();
        if (done) return Exit::done;
    }
    throw InputError(fmt::format("{}: the connection was lost", options.connect));
}

}  // namespace aurasim

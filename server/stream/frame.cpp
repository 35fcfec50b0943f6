#include "server/stream/frame.hpp"

#include "server/wire/events.hpp"
#include "server/wire/packed.hpp"

namespace aurasim {

pb::Response make_frame(const Ruleset& rules, Tick tick, std::span<const Event> events, bool packed) {
    pb::Response response;
    pb::Frame& frame = *response.mutable_frame();
    frame.set_tick(tick);
    if (packed) {
        if (!events.empty()) pack_events(rules, events, *frame.mutable_packed());
        return response;
    }
    for (const Event& happened : events) {
        pb::Event& message = *frame.add_events();
        to_proto(rules, happened, message);
        message.set_tick(tick);
    }
    return response;
}

}  // namespace aurasim

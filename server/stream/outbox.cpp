#include "server/stream/outbox.hpp"

#include "server/runtime/pin.hpp"
#include "server/wire/framing.hpp"
#include "server/wire/json/json_printer.hpp"

namespace aurasim {

Encoded Encoded::from(const pb::Response& response, Encoding encoding) {
    if (encoding == Encoding::json) return from_bytes(to_json(response), encoding);
    return from_bytes(encoding == Encoding::delimited ? delimit(response) : response.SerializeAsString(),
                      encoding);
}

Encoded Encoded::from_bytes(std::string bytes, Encoding encoding) {
    Pin pin(bytes.size() + overhead);
    const auto pinned = std::make_shared<const std::pair<std::string, Pin>>(std::move(bytes), std::move(pin));
    return {{pinned, &pinned->first}, encoding};
}

}  // namespace aurasim

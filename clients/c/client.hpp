#pragma once

#include "clients/c/aurasim.h"
#include "clients/c/scene.hpp"
#include "server/host/local_connection.hpp"
#include "server/runtime/log.hpp"

/// What lies behind the C header: the client, and the barrier that no exception passes.
namespace aurasim::c {

/// What the clients of one aurasim_open() share.
struct Server {
    std::string log;
    std::optional<Host> host;
};

class ShortBuffer : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

void require(const void* pointer, std::string_view name);

/// Sets `*size` to `needed`, and throws unless the buffer holds that many.
void require_room(const void* buffer, std::size_t capacity, std::size_t needed, std::size_t* size);

/// Call it in a catch block. It keeps the message for aurasim_error(), and returns the status.
aurasim_status status_of_exception(const char* function) noexcept;

}  // namespace aurasim::c

struct aurasim_client {  // NOLINT(readability-identifier-naming)
    aurasim_client(std::shared_ptr<aurasim::c::Server> shared, const std::string& match)
        : server(std::move(shared)), connection(server->host.value(), match) {}

    std::shared_ptr<aurasim::c::Server> server;
    aurasim::LocalConnection connection;
    aurasim::c::Scene scene;
    std::string taken_log;
};

namespace aurasim::c {

/// Runs one call of the library for a client. `work` returns nothing, or the status.
template <class Work>
aurasim_status with_client(aurasim_client* client, const char* function, Work work) noexcept {
    try {
        require(client, "client");
        const log::Capture capture(client->server->log);
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return AURASIM_OK;
        } else {
            return work();
        }
    } catch (...) {
        return status_of_exception(function);
    }
}

}  // namespace aurasim::c

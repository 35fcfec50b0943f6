// The calls that open a server, speak the protocol, and copy files.
#include <fmt/format.h>

#include "clients/c/client.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"

namespace aurasim::c {
namespace {

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error{};

aurasim_status fail(aurasim_status status, const char* function, const char* cause) noexcept {
    static_cast<void>(std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, cause));
    return status;
}

std::string_view bytes_at(const void* bytes, std::size_t size, std::string_view name) {
    if (size != 0) require(bytes, name);
    return {static_cast<const char*>(bytes), size};
}

void copy_out(std::string_view bytes, void* buffer, std::size_t capacity, std::size_t* size) {
    require_room(buffer, capacity, bytes.size(), size);
    std::ranges::copy(bytes, static_cast<char*>(buffer));
}

std::map<std::string, std::string> copy_files(const aurasim_file* files, std::size_t count) {
    if (count != 0) require(files, "files");
    std::map<std::string, std::string> copies;
    for (const aurasim_file& file : std::span(files, count)) {
        require(file.path, "the path of a file");
        std::string path = file.path;
        std::ranges::replace(path, '\\', '/');
        if (file.size > limits::data_file_bytes)
            throw InputError(fmt::format("{} has {} bytes, past the limit of {}", quote(path), file.size,
                                         limits::data_file_bytes));
        copies[path] = bytes_at(file.bytes, file.size, "the bytes of " + quote(path));
    }
    return copies;
}

}  // namespace

void require(const void* pointer, std::string_view name) {
    if (pointer == nullptr) throw InputError(fmt::format("{} is a null pointer", name));
}

void require_room(const void* buffer, std::size_t capacity, std::size_t needed, std::size_t* size) {
    require(size, "the place for the size");
    if (capacity != 0) require(buffer, "the buffer");
    *size = needed;
    if (capacity < needed)
        throw ShortBuffer(fmt::format("the buffer holds {}, and {} are needed", capacity, needed));
}

aurasim_status status_of_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const ShortBuffer& error) {
        return fail(AURASIM_SHORT_BUFFER, function, error.what());
    } catch (const InputError& error) {
        return fail(AURASIM_INVALID, function, error.what());
    } catch (const std::exception& error) {
        return fail(AURASIM_FAILED, function, error.what());
    } catch (...) {
        return fail(AURASIM_FAILED, function, "an unknown error");
    }
}

}  // namespace aurasim::c

using namespace aurasim;     // NOLINT(google-build-using-namespace)
using namespace aurasim::c;  // NOLINT(google-build-using-namespace)

const char* aurasim_error() {
    return last_error.data();
}

aurasim_status aurasim_open(const char* options, const aurasim_file* files, size_t file_count,
                            aurasim_client** client) {
    try {
        require(client, "client");
        *client = nullptr;
        pb::HostOptions parsed;
        if (const std::string cause = options == nullptr ? "" : from_json(options, parsed); !cause.empty())
            throw InputError("options: " + cause);
        const auto server = std::make_shared<c::Server>();
        const log::Capture capture(server->log);
        server->host.emplace(parsed, copy_files(files, file_count));
        *client = new aurasim_client(server, "");
        return AURASIM_OK;
    } catch (...) {
        return status_of_exception("aurasim_open");
    }
}

aurasim_status aurasim_join(aurasim_client* other, const char* match, aurasim_client** client) {
    return with_client(other, "aurasim_join", [&] {
        require(client, "client");
        *client = nullptr;
        require(match, "match");
        *client = new aurasim_client(other->server, match);
    });
}

aurasim_status aurasim_close(aurasim_client* client) {
    if (client == nullptr) return AURASIM_OK;
    const std::shared_ptr<c::Server> server = client->server;
    return with_client(client, "aurasim_close", [&] {
        delete client;
        if (server.use_count() > 1) return server->host.value().run();
        server->log.clear();
        if (server->host.value().shut_down() == Ending::failed)
            throw std::runtime_error("a match did not end well. " + server->log);
    });
}

const char* aurasim_log(aurasim_client* client) {
    if (client == nullptr) return "";
    client->taken_log = std::exchange(client->server->log, {});
    return client->taken_log.c_str();
}

aurasim_status aurasim_send(aurasim_client* client, aurasim_format format, const void* request, size_t size) {
    return with_client(client, "aurasim_send", [&] {
        if (format != AURASIM_PROTOBUF && format != AURASIM_JSON)
            throw InputError("the format is neither AURASIM_PROTOBUF nor AURASIM_JSON");
        require(request, "request");
        client->connection.send(bytes_at(request, size, "request"),
                                format == AURASIM_JSON ? Encoding::json : Encoding::binary);
    });
}

aurasim_status aurasim_receive(aurasim_client* client, void* buffer, size_t capacity, size_t* size) {
    return with_client(client, "aurasim_receive", [&] {
        require_room(buffer, capacity, 0, size);
        const Encoded* message = client->connection.peek();
        if (message == nullptr) return AURASIM_EMPTY;
        copy_out(
            {message->bytes->c_str(), message->bytes->size() + (message->encoding == Encoding::json ? 1 : 0)},
            buffer, capacity, size);
        client->connection.pop();
        return AURASIM_OK;
    });
}

aurasim_status aurasim_read_file(aurasim_client* client, const char* name, void* buffer, size_t capacity,
                                 size_t* size) {
    return with_client(client, "aurasim_read_file", [&] {
        require(name, "name");
        copy_out(client->server->host.value().read_file(name), buffer, capacity, size);
    });
}

aurasim_status aurasim_write_file(aurasim_client* client, const char* name, const void* bytes, size_t size) {
    return with_client(client, "aurasim_write_file", [&] {
        require(name, "name");
        client->server->host.value().write_file(name, std::string(bytes_at(bytes, size, "bytes")));
    });
}

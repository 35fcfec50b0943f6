#pragma once

#include <functional>

#include "server/net/address.hpp"

namespace aurasim {

struct HttpAnswer {
    unsigned status = 0;  ///< 0 if there was no answer; the body then says why.
    std::string body;
};

/// One request, given up after a second. A body is sent as JSON. With `tls` any certificate is taken, so send
/// no secret.
HttpAnswer http_request(const Address& address, std::string_view method, std::string_view path,
                        std::string_view body = {}, bool tls = false);

/// GETs a body that goes on, and passes each of its lines to `on_line`. It returns when the body ends, or
/// soon after `goes_on` is false.
HttpAnswer http_follow(const Address& address, std::string_view path,
                       const std::function<void(std::string_view)>& on_line,
                       const std::function<bool()>& goes_on);

}  // namespace aurasim

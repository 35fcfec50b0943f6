#pragma once

#include "server/net/address.hpp"

namespace aurasim {

struct HttpAnswer {
    unsigned status = 0;  ///< 0 if there was no answer; the body then says why.
    std::string body;
};

/// One plain request to a numeric address, given up after a second. A body is sent as JSON.
HttpAnswer http_request(const Address& address, std::string_view method, std::string_view path,
                        std::string_view body = {});

}  // namespace aurasim

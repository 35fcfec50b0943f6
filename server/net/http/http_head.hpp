#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/net/http/site.hpp"

namespace aurasim {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

/// Reads a request's target and headers. `peer` is the HOST:PORT of its socket. The result points into
/// `request`. Throws InputError for a target or a Host that RFC 9112, section 3.2, does not allow.
Site::Request read_head(const HttpRequest& request, const std::string& peer);

}  // namespace aurasim

#include "server/cli/clients/connect.hpp"

#include "server/cli/inputs.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {

Client open_client(const ConnectOptions& options) {
    const std::string token =
        options.token_file.empty()
            ? environment("AURASIM_TOKEN")
            : decode_text_file(options.token_file, read_file(options.token_file, limits::config_bytes));
    Client client({Address::parse(options.connect, "--connect"), std::string(trim(token)), options.match,
                   options.tls || !options.tls_authority.empty(), options.tls_authority,
                   options.allow_plaintext});
    client.hello();
    return client;
}

pb::Catalog fetch_catalog(Client& client) {
    pb::Request request;
    request.mutable_query()->mutable_catalog();
    return client.call(request).catalog();
}

}  // namespace aurasim

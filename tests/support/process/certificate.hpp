#pragma once

#include "tests/support/process/process.hpp"
#include "tests/support/server/mirror.hpp"

namespace aurasim::test {

/// Writes a self-signed certificate for 127.0.0.1, and its key.
inline void make_certificate(const std::string& certificate, const std::string& key, bool rsa = false) {
    Words command{"openssl", "req",
                  "-x509",   "-nodes",
                  "-subj",   "/CN=test",
                  "-addext", "subjectAltName=IP:127.0.0.1",
                  "-keyout", key,
                  "-out",    certificate,
                  "-newkey", rsa ? "rsa:2048" : "ec"};
    if (!rsa) command.insert(command.end(), {"-pkeyopt", "ec_paramgen_curve:prime256v1"});
    insist(Process(command).wait() == 0, "openssl made no certificate");
}

}  // namespace aurasim::test

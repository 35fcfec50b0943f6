#include "server/wire/json/json.hpp"

namespace aurasim {

void silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION < 4000000
    google::protobuf::SetLogHandler(nullptr);
#endif
}

}  // namespace aurasim

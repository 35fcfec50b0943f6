#pragma once

#include "aurasim/v1/record.pb.h"
#include "server/wire/pb.hpp"
#include "sim/rules/definitions.hpp"

namespace aurasim {

void to_proto(const Art& art, pb::file::Art& message);
void to_proto(const Definitions& definitions, pb::file::Rules& message);

/// These throw InputError for what no compiled rules hold.
Art from_proto(const pb::file::Art& message);
Definitions from_proto(const pb::file::Rules& message);
Amount stored_amount(std::int64_t billionths);

}  // namespace aurasim

#pragma once

#include "aurasim/v1/report.pb.h"
#include "server/wire/pb.hpp"
#include "sim/analysis/carriers.hpp"

namespace aurasim {

inline void add_carriers(const Carriage& carriage, google::protobuf::RepeatedPtrField<pb::Carrier>& list) {
    for (const Carrier& carrier : carriage.carriers) {
        pb::Carrier& entry = *list.Add();
        entry.set_type(carrier.type.text());
        entry.set_via(carrier.via == Carrier::Via::skill ? "skill" : "ability");
        if (carrier.via == Carrier::Via::script) entry.set_via("script");
        if (carrier.via == Carrier::Via::book) entry.set_via(carrier.book.text());
        entry.set_name(carrier.name);
        entry.set_item(carrier.is_item);
        entry.set_placed(static_cast<std::uint32_t>(carrier.placed));
    }
}

}  // namespace aurasim

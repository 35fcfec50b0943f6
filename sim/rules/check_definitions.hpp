#pragma once

#include <algorithm>

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// Looks a row up in one of the sorted lists of Definitions. Null if there is none.
template <class Row>
const Row* find_by_id(const std::vector<Row>& rows, Rawcode id) {
    const auto found = std::ranges::lower_bound(rows, id, {}, &Row::id);
    return found != rows.end() && found->id == id ? &*found : nullptr;
}

/// Definitions also come from files and from other programs. This throws InputError if they contradict
/// themselves or are past a limit.
void check_definitions(const Definitions& definitions);

}  // namespace aurasim

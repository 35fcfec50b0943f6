#include "server/wire/scenario/map_ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/base/error.hpp"

namespace aurasim {

void check_spawns_avoid_map_ids(const Scenario& scenario) {
    UnitId last_of_map = 0;
    std::set<UnitId> removed;
    for (const auto& [line, number] : scenario.lines()) {
        const UnitId id = line->spawn().unit();
        const bool is_from_map = number == 0;
        if (is_from_map) {
            last_of_map = std::max(last_of_map, id);
        } else if (line->has_remove()) {
            removed.insert(line->remove().unit());
        } else if (id != 0 && id <= last_of_map && !removed.contains(id)) {
            UnitId round = 10;
            while (round <= last_of_map) round *= 10;
            throw InputError(
                fmt::format("{}:{}: unit {} cannot be spawned, since the map uses the ids 1 to {}. Give your "
                            "units higher ids, such as {}, {} and so on",
                            scenario.name(), number, id, last_of_map, round + 1, round + 2));
        }
    }
}

}  // namespace aurasim

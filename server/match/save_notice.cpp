#include "server/match/save_notice.hpp"

#include <fmt/format.h>

#include "server/record/diff/compare_worlds.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/responses.hpp"

namespace aurasim {

std::string save_notice(const Save& save, const Ruleset& expected) {
    std::string notice = revision_notice("the save", save.header);
    const Ruleset& carried = *save.world.rules();
    const std::string difference =
        &carried == &expected ? "" : first_difference(carried.definitions(), expected.definitions());
    if (difference.empty()) return notice;
    return fmt::format("the save carries other rules, which the match now uses; they differ first in {}{}{}",
                       difference, notice.empty() ? "" : "; ", notice);
}

pb::Response status_with_notice(pb::MatchStatus status, const std::string& notice) {
    if (!notice.empty()) {
        log::warning(fmt::format("match {}: {}", status.match(), notice));
        status.set_notice(valid_utf8(notice));
    }
    return status_response(std::move(status));
}

}  // namespace aurasim

#include "sim/world/systems/revision_order.hpp"

#include <numeric>

namespace aurasim {
namespace {

/// For a list that is nearly in order. False, with it in any order, if it is not.
bool sort_by_insertion(std::span<Revision> revisions) {
    std::size_t moves_left = 2 * revisions.size() + 500;
    for (std::size_t next = 1; next < revisions.size(); ++next) {
        for (std::size_t at = next; at != 0 && revisions[at - 1].unit.id > revisions[at].unit.id; --at) {
            if (--moves_left == 0) return false;
            std::swap(revisions[at - 1], revisions[at]);
        }
    }
    return true;
}

/// Comparing ids in random order is a wrong guess at every other step; counting digits has none.
void sort_by_digits(std::vector<Revision>& revisions, std::vector<Revision>& spare, UnitId highest) {
    constexpr unsigned digit_bits = 10;
    spare.resize(revisions.size());
    for (unsigned shift = 0; std::uint64_t{highest} >> shift != 0; shift += digit_bits) {
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        const auto digit = [&](const Revision& revision) {
            return (revision.unit.id >> shift) % starts.size();
        };
        for (const Revision& revision : revisions) ++starts[digit(revision)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Revision& revision : revisions) spare[starts[digit(revision)]++] = revision;
        revisions.swap(spare);
    }
}

}  // namespace

void order_revisions(Workspace& workspace, UnitId highest) {
    std::vector<Revision>& all = workspace.revisions;
    for (std::uint32_t number = 0; number < workspace.used_shares().size(); ++number) {
        const std::span<const Revision> own = workspace.shares[number].revisions.items();
        all.insert(all.end(), own.begin(), own.end());
        for (Revision& added : std::span(all).last(own.size())) added.share = number;
    }
    if (!sort_by_insertion(all)) sort_by_digits(all, workspace.spare_revisions, highest);
}

}  // namespace aurasim

#include <fmt/format.h>

#include "aurasim/v1/report.pb.h"
#include "server/cli/subcommands.hpp"
#include "server/output/output.hpp"
#include "server/record/diff/compare_files.hpp"
#include "server/record/disk/disk.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json.hpp"
#include "server/wire/pb.hpp"

namespace aurasim {

Exit diff_files(const CommonOptions& common, const std::string& a, const std::string& b) {
    BlockIndex first(open_for_reading(a));
    BlockIndex second(open_for_reading(b));
    const bool is_cut = !first.is_whole() || !second.is_whole();
    const Comparison comparison = compare_files(std::move(first), std::move(second), Progress("comparing"));
    for (const std::string& notice : comparison.notices) log::warning(notice);
    const Difference found = comparison.difference.value_or(Difference());
    if (common.json) {
        pb::Difference message;
        message.set_same(!comparison.difference);
        message.set_tick(found.tick);
        message.set_unit(found.unit);
        message.set_field(found.field);
        message.set_a(found.a);
        message.set_b(found.b);
        write_output(to_json(message) + '\n');
    } else if (comparison.difference) {
        print_line(fmt::format("they part at tick {}, {}field {}", found.tick,
                               found.unit == 0 ? "" : fmt::format("unit {}, ", found.unit), found.field));
        print_line(fmt::format("  {}: {}", a, found.a));
        print_line(fmt::format("  {}: {}", b, found.b));
    } else {
        print_line("their worlds are the same at every tick that both hold");
    }
    return comparison.difference || is_cut ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim

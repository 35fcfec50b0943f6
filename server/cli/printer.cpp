#include "server/cli/printer.hpp"

#include <fmt/format.h>

#include "server/cli/output.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/catalog.hpp"
#include "server/wire/events.hpp"
#include "server/wire/json.hpp"

namespace aurasim {

Printer::Printer(const pb::Catalog* catalog) {
    if (catalog != nullptr) narrator_.emplace(*catalog);
}

Printer::Printer(const World& world, bool json, bool quiet) : quiet_(quiet) {
    if (json) return;
    narrator_.emplace(catalog_of(*world.rules()));
    std::vector<UnitSummary> units;
    if (!quiet) world.list_units(units);
    for (const UnitSummary& unit : units) narrator_->learn_unit(unit.unit, unit.type.text());
}

void Printer::on_events(const World& world, std::span<const Event> events) {
    if (quiet_ || events.empty()) return;
    pb::Event message;
    message.set_tick(world.tick());
    for (const Event& happened : events) {
        to_proto(*world.rules(), happened, message);
        print(message);
    }
}

void Printer::on_message(const pb::Event& message) {
    if (message.has_rejected() && rejections_++ == 0 && quiet_) {
        log::warning(fmt::format("line {} is the first to be rejected: {}", message.rejected().line(),
                                 message.rejected().reason()));
    }
    if (!quiet_) print(message);
}

void Printer::print_end(const World& world) {
    pb::Event message;
    message.set_tick(world.tick() - std::min<Tick>(world.tick(), 1));
    message.mutable_end()->set_hash(hash_text(world.state_hash()));
    print(message);
    flush_output();
}

void Printer::print(const pb::Event& message) {
    if (!narrator_) return write_output(to_json(message) + '\n');
    for (const std::string& line : narrator_->narrate(message)) print_line(line);
}

}  // namespace aurasim

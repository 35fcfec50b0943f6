#include "server/output/printer.hpp"

#include <fmt/format.h>
#include <utility>

#include "server/output/output.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/catalog.hpp"
#include "server/wire/events.hpp"
#include "server/wire/json/json.hpp"

namespace aurasim {

Printer::Printer(const pb::Catalog* catalog) {
    if (catalog != nullptr) narrator_.emplace(*catalog);
}

Printer::Printer(const World& world, bool json, Verbosity verbosity) : verbosity_(verbosity) {
    if (json) return;
    narrator_.emplace(catalog_of(*world.rules()));
    std::vector<UnitSummary> units;
    if (verbosity != Verbosity::closing_line) world.list_units(units);
    for (const UnitSummary& unit : units) narrator_->learn_unit(unit.unit, unit.type.text());
}

void Printer::on_events(const World& world, std::span<const Event> events) {
    if (verbosity_ == Verbosity::answers && narrator_) {
        for (const Event& happened : events) {
            if (const auto* spawn = std::get_if<event::UnitSpawn>(&happened))
                narrator_->learn_unit(spawn->unit, spawn->type.text());
        }
    }
    if (verbosity_ != Verbosity::events || events.empty()) return;
    pb::Event message;
    message.set_tick(world.tick());
    for (const Event& happened : events) {
        to_proto(*world.rules(), happened, message);
        print(message);
    }
}

void Printer::on_message(const pb::Event& message) {
    const bool is_quiet = verbosity_ == Verbosity::closing_line;
    if (message.has_rejected() && !std::exchange(has_rejection_, true) && is_quiet) {
        log::warning(fmt::format("line {} is the first to be rejected: {}", message.rejected().line(),
                                 message.rejected().reason()));
    }
    if (message.has_expect_failed() && !std::exchange(has_failed_expectation_, true) && is_quiet) {
        log::warning(fmt::format("line {} is the first expectation to fail: {}",
                                 message.expect_failed().line(), message.expect_failed().reason()));
    }
    if (!is_quiet) print(message);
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

#include "sim/analysis/audit.hpp"

#include <fmt/format.h>

#include "aurasim/v1/report.pb.h"
#include "server/cli/carriage.hpp"
#include "server/cli/inputs.hpp"
#include "server/output/output.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/coverage.hpp"

namespace aurasim {
namespace {

void add_values(const std::vector<AuditedValue>& values,
                google::protobuf::RepeatedPtrField<pb::Audit::Value>* list) {
    for (const AuditedValue& value : values) {
        pb::Audit::Value& entry = *list->Add();
        entry.set_name(value.name);
        entry.set_value(value.value);
        entry.set_column(value.column);
        entry.set_place(value.place);
        entry.set_note(value.note);
    }
}

pb::Audit to_proto(const Audit& report) {
    pb::Audit message;
    switch (report.kind) {
        case Audit::Kind::ability: message.set_ability(report.id.text()); break;
        case Audit::Kind::unit: message.set_unit(report.id.text()); break;
        case Audit::Kind::buff: message.set_buff(report.id.text()); break;
        case Audit::Kind::item: message.set_item(report.id.text()); break;
        case Audit::Kind::upgrade: message.set_upgrade(report.id.text()); break;
    }
    if (report.kind == Audit::Kind::ability) message.set_simulated(is_simulated_code(report.code));
    if (report.code) message.set_code(report.code.text());
    message.set_name(report.name);
    message.set_summary(report.summary);
    add_values(report.values, message.mutable_values());
    add_carriers(report.carriage, *message.mutable_carried_by());
    if (report.carriage.in_script) message.set_in_script(*report.carriage.in_script);
    for (const AuditedRank& rank : report.ranks) {
        pb::Audit::Rank& entry = *message.add_ranks();
        entry.set_rank(rank.rank);
        entry.set_area(rank.area.to_double());
        entry.set_buff(rank.buff.text());
        entry.set_gives(rank.gives);
        for (const std::string& word : rank.mask) entry.add_mask(word);
        for (const Amount value : rank.data) entry.add_data(value.to_double());
        add_values(rank.values, entry.mutable_values());
    }
    return message;
}

void print_values(const std::vector<AuditedValue>& values) {
    for (const AuditedValue& value : values) {
        const std::string origin =
            value.place.empty() ? "" : fmt::format("{} in {}", value.column, value.place);
        const std::string note =
            value.note.empty() ? "" : fmt::format("{}({})", origin.empty() ? "" : " ", value.note);
        const std::string row = fmt::format("{:<17} {:<12}  {}{}", value.name,
                                            value.value.empty() ? "-" : value.value, origin, note);
        print_line(fmt::format("  {}", trim(row)));
    }
}

}  // namespace

Exit audit_object(const CommonOptions& common, const std::string& id) {
    const Game game = open_game(common);
    const Audit report = audit(game, id);
    if (!report.namesakes.empty()) log::info(fmt::format("{} also fits {}", quote(id), report.namesakes));
    if (common.json) {
        write_output(to_json(to_proto(report)) + '\n');
        return Exit::done;
    }
    print_line(fmt::format("{}: {}", name_and_id(report.name, report.id), report.summary));
    if (report.kind == Audit::Kind::ability)
        print_line("  carried by " + describe_carriage(*game.rules, report.carriage, limits::list_items));
    print_values(report.values);
    for (const AuditedRank& rank : report.ranks) {
        print_line(fmt::format("rank {}{}", rank.rank, rank.gives.empty() ? "" : " gives " + rank.gives));
        print_values(rank.values);
    }
    return Exit::done;
}

}  // namespace aurasim

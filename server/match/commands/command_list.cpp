#include "server/match/commands/command_list.hpp"

#include <fmt/format.h>

#include "server/wire/commands.hpp"

namespace aurasim {
namespace {

void add_command(const pb::Command& message, const Ruleset& rules, CommandList& list) {
    if (message.kind_case() == pb::Command::KIND_NOT_SET)
        return list.add_refused(pb::ERROR_CODE_INVALID, "it holds no command that this server knows");
    auto converted = to_command(message, rules);
    if (auto* why = std::get_if<std::string>(&converted))
        return list.add_refused(pb::ERROR_CODE_REJECTED, std::move(*why));
    list.add(std::get<Command>(converted));
}

template <class Kind>
void add_columns(const pb::UnitsAt& columns, CommandList& list) {
    for (int row = 0; row < columns.unit_size(); ++row) {
        const std::optional<Point> at = to_point(columns.x(row), columns.y(row));
        at ? list.add(Kind{columns.unit(row), *at})
           : list.add_refused(pb::ERROR_CODE_REJECTED, outside_the_world(columns.x(row), columns.y(row)));
    }
}

}  // namespace

CommandList read_commands(const pb::Command& command, const Ruleset& rules) {
    CommandList list;
    add_command(command, rules, list);
    return list;
}

CommandList read_commands(const pb::Batch& batch, const Ruleset& rules) {
    CommandList list;
    list.commands.reserve(count_commands(batch));
    list.indexes.reserve(list.commands.capacity());
    for (const pb::Command& command : batch.commands()) add_command(command, rules, list);
    add_columns<command::Place>(batch.places(), list);
    add_columns<command::Move>(batch.moves(), list);
    return list;
}

std::size_t count_commands(const pb::Batch& batch) {
    return static_cast<std::size_t>(std::int64_t{batch.commands_size()} + batch.places().unit_size() +
                                    batch.moves().unit_size());
}

std::string validate_columns(const pb::Batch& batch) {
    for (const auto& [name, columns] :
         {std::pair("places", &batch.places()), std::pair("moves", &batch.moves())}) {
        if (columns->x_size() == columns->unit_size() && columns->y_size() == columns->unit_size()) continue;
        return fmt::format("the columns of {} are uneven: unit has {} entries, x {} and y {}", name,
                           columns->unit_size(), columns->x_size(), columns->y_size());
    }
    return {};
}

pb::Response command_response(CommandList done) {
    if (done.error) return std::move(*done.error);
    if (done.refusals.empty()) return ok_response(done.tick, done.last);
    return error_response(done.refusals.front().code, done.refusals.front().reason);
}

pb::Response batch_response(CommandList done) {
    if (done.error) return std::move(*done.error);
    pb::Response response;
    pb::BatchResult& result = *response.mutable_batch_result();
    result.set_tick(done.tick);
    std::ranges::sort(done.refusals, {}, &CommandList::Refusal::index);
    for (const CommandList::Refusal& refusal : done.refusals) {
        pb::BatchResult::Rejected& entry = *result.add_rejected();
        entry.set_index(refusal.index);
        entry.set_code(refusal.code);
        entry.set_reason(valid_utf8(refusal.reason));
    }
    result.mutable_spawned()->Add(done.spawned.begin(), done.spawned.end());
    result.mutable_summoned()->Add(done.summoned.begin(), done.summoned.end());
    for (const Amount dealt : done.dealt) result.add_dealt(dealt.to_double());
    return response;
}

}  // namespace aurasim

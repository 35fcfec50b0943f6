#include "sim/rules/ability_fields.hpp"

#include <fmt/format.h>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/families.hpp"

namespace aurasim {
namespace {

Rawcode first_id(const Field& list) {
    const std::vector<Rawcode> ids = ids_in(list);
    return ids.empty() ? Rawcode() : ids.front();
}

}  // namespace

std::vector<Rawcode> ids_in(const Field& list) {
    std::vector<Rawcode> ids;
    for (const std::string_view item : split_list(list.text)) {
        if (const Rawcode id = Rawcode::from_bytes(item); id && !is_no_value(item)) ids.push_back(id);
    }
    if (ids.size() > limits::list_items) {
        throw InputError(fmt::format("{}: {} lists {} ids, more than the limit of {}", list.place(),
                                     list.column, ids.size(), limits::list_items));
    }
    return ids;
}

Rawcode code_of(const GameData& data, Rawcode ability) {
    const Rawcode code = Rawcode::from_bytes(trim(data.cell(ObjectKind::ability, ability, "code").text));
    return code ? code : data.base_of(ObjectKind::ability, ability);
}

Field mask_of(const GameData& data, Rawcode ability, int rank) {
    Field own = data.rank_cell(ability, "targs", rank);
    if (own) return own;
    Field shared = data.cell(ObjectKind::ability, ability, "targs");
    return shared ? shared : own;
}

BuffChoice buff_of(const GameData& data, Rawcode ability, int rank, const Switches& switches) {
    using Reason = BuffChoice::Reason;
    const Field own = data.rank_cell(ability, "BuffID", rank);
    if (const Rawcode buff = first_id(own)) return {buff, Reason::own_rank, own};

    const Rawcode code = code_of(data, ability);
    const Family* family = find_family(code);
    if (family == nullptr) return {};
    const Field inherited = data.rank_cell(code, "BuffID", 1);
    if (const Rawcode buff = first_id(inherited)) return {buff, Reason::code_row, inherited};
    if (family->default_buff && (switches.roc_compat || !family->default_buff_is_roc_compat)) {
        return {family->default_buff, Reason::family_default, {}};
    }
    return {};
}

std::string name_of(const GameData& data, ObjectKind kind, Rawcode id) {
    constexpr std::size_t longest_name = 120;
    Field name = data.profile(kind, id, kind == ObjectKind::buff ? "Bufftip" : "Name");
    if (!name && kind == ObjectKind::buff) name = data.profile(kind, id, "EditorName");
    return valid_utf8(trim(strip_colour_codes(name.text.substr(0, limits::text_bytes))), longest_name);
}

}  // namespace aurasim

#include "sim/base/text.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

using Stored = Value::Kind;
constexpr std::size_t entry_bytes = 64;

/// A hashtable's keys are integers. A game cache's are strings, in any letter case.
std::int32_t key_at(const Call& c, std::size_t place) {
    return c[place].kind == Stored::string ? c.string(lower(c.text(place))).bits : c.integer(place);
}

auto key_of(const Call& c, Stored kind) {
    return std::tuple(key_at(c, 1), key_at(c, 2), kind);
}

template <Stored kind>
bool saves(const Call& c) {
    // The game does not save a null handle.
    if (kind == Stored::handle && c[3].kind != Stored::constant && !c.truth(3)) return false;
    if (c.get<Table>(0).entries.insert_or_assign(key_of(c, kind), c[3].as(kind)).second)
        c.stage.budget.take_memory(entry_bytes);
    return true;
}

template <Stored kind>
Value loads(const Call& c) {
    const auto& entries = c.get<Table>(0).entries;
    const auto found = entries.find(key_of(c, kind));
    return found == entries.end() ? Value{kind} : found->second;
}

Value load_handle(const Call& c) {
    const Value handle = loads<Stored::handle>(c);
    const bool is_an_object = handle.kind == Stored::handle && handle.bits >= Value::first_handle &&
                              handle.bits < Value::first_foreign;
    return is_an_object ? handle_of(c.stage.find<Object>(handle)) : handle;
}

template <Stored kind>
bool has(const Call& c) {
    return c.get<Table>(0).entries.contains(key_of(c, kind));
}
template <Stored kind>
void removes(const Call& c) {
    c.stage.budget.give_back_memory(entry_bytes * c.get<Table>(0).entries.erase(key_of(c, kind)));
}

void flush_all(const Call& c) {
    c.stage.budget.give_back_memory(entry_bytes * std::exchange(c.get<Table>(0).entries, {}).size());
}

void flush_child(const Call& c) {
    auto& entries = c.get<Table>(0).entries;
    const std::size_t before = entries.size();
    entries.erase(entries.lower_bound({key_at(c, 1), INT32_MIN, Stored::unset}),
                  entries.upper_bound({key_at(c, 1), INT32_MAX, Stored::code}));
    c.stage.budget.give_back_memory(entry_bytes * (before - entries.size()));
}

Value cache_named(const Call& c) {
    Table*& cache = c.stage.caches[key_at(c, 0)];
    if (cache == nullptr) cache = &c.stage.make<Table>();
    return cache->handle;
}

constexpr auto storage_rows = std::to_array<Native>({
    {"InitHashtable", creates<Table>},
    {"SaveInteger", saves<Stored::integer>},
    {"LoadInteger", loads<Stored::integer>},
    {"HaveSavedInteger", has<Stored::integer>},
    {"RemoveSavedInteger", removes<Stored::integer>},
    {"SaveReal", saves<Stored::real>},
    {"LoadReal", loads<Stored::real>},
    {"HaveSavedReal", has<Stored::real>},
    {"RemoveSavedReal", removes<Stored::real>},
    {"SaveBoolean", saves<Stored::boolean>},
    {"LoadBoolean", loads<Stored::boolean>},
    {"HaveSavedBoolean", has<Stored::boolean>},
    {"RemoveSavedBoolean", removes<Stored::boolean>},
    {"SaveStr", saves<Stored::string>},
    {"LoadStr", loads<Stored::string>},
    {"HaveSavedString", has<Stored::string>},
    {"RemoveSavedString", removes<Stored::string>},
    {"Save*Handle", saves<Stored::handle>},
    {"Load*Handle", load_handle},
    {"HaveSavedHandle", has<Stored::handle>},
    {"RemoveSavedHandle", removes<Stored::handle>},
    {"FlushParentHashtable", flush_all},
    {"FlushChildHashtable", flush_child},
    // Game caches
    {"InitGameCache", cache_named},
    {"StoreInteger", saves<Stored::integer>},
    {"GetStoredInteger", loads<Stored::integer>},
    {"HaveStoredInteger", has<Stored::integer>},
    {"FlushStoredInteger", removes<Stored::integer>},
    {"StoreReal", saves<Stored::real>},
    {"GetStoredReal", loads<Stored::real>},
    {"HaveStoredReal", has<Stored::real>},
    {"FlushStoredReal", removes<Stored::real>},
    {"StoreBoolean", saves<Stored::boolean>},
    {"GetStoredBoolean", loads<Stored::boolean>},
    {"HaveStoredBoolean", has<Stored::boolean>},
    {"FlushStoredBoolean", removes<Stored::boolean>},
    {"StoreString", saves<Stored::string>},
    {"GetStoredString", loads<Stored::string>},
    {"HaveStoredString", has<Stored::string>},
    {"FlushStoredString", removes<Stored::string>},
    {"FlushGameCache", flush_all},
    {"FlushStoredMission", flush_child},
    {"RestoreUnit", [](const Call& /*c*/) { return Value(); }},
});

}  // namespace

std::span<const Native> storage_natives() {
    return storage_rows;
}

}  // namespace aurasim::script

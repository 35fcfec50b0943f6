// The calls behind Python's aurasim.Worlds. They are not in the C header, and change with that package.
#include "server/trials/worlds.hpp"

#include "clients/c/client.hpp"

using namespace aurasim;     // NOLINT(google-build-using-namespace)
using namespace aurasim::c;  // NOLINT(google-build-using-namespace)

namespace {

template <class Work>
aurasim_status guarded(const char* function, Work work) noexcept {
    try {
        work();
        return AURASIM_OK;
    } catch (...) {
        return status_of_exception(function);
    }
}

}  // namespace

extern "C" {

/// The worlds are copies of the client's, which is at tick 0. `unit_bytes` shows that both sides agree on the
/// structs.
aurasim_status aurasim_worlds_open(aurasim_client* client, size_t count, uint64_t seed, unsigned threads,
                                   size_t unit_bytes, Worlds** worlds, size_t* columns) {
    return with_client(client, "aurasim_worlds_open", [&] {
        if (unit_bytes != sizeof(Worlds::Unit))
            throw InputError("the library and the Python package are of different versions");
        const Match& match = client->connection.match();
        *worlds = new Worlds(match.world(), match.script(), count, seed, threads);
        *columns = (*worlds)->first_columns();
    });
}

void aurasim_worlds_close(Worlds* worlds) {
    delete worlds;
}

aurasim_status aurasim_worlds_reset(Worlds* worlds, const bool* chosen, const uint64_t* seeds) {
    return guarded("aurasim_worlds_reset", [&] { worlds->reset(chosen, seeds); });
}

aurasim_status aurasim_worlds_step(Worlds* worlds, uint32_t ticks, const int32_t* verb, const int32_t* target,
                                   const double* x, const double* y, size_t columns, Worlds::Unit* units,
                                   Worlds::Status* statuses) {
    return guarded("aurasim_worlds_step", [&] {
        worlds->step({verb, target, x, y}, ticks, {columns, units, statuses});
    });
}

aurasim_status aurasim_worlds_observe(Worlds* worlds, size_t columns, Worlds::Unit* units,
                                      Worlds::Status* statuses) {
    return guarded("aurasim_worlds_observe", [&] { worlds->observe({columns, units, statuses}); });
}

/// Returns the number of entries, and writes them unless `into` is null.
size_t aurasim_worlds_combat(const Worlds* worlds, Worlds::Combat* into) {
    if (into != nullptr) worlds->copy_combat(into);
    return worlds->combat_count();
}

aurasim_status aurasim_worlds_hashes(const Worlds* worlds, uint64_t* hashes) {
    return guarded("aurasim_worlds_hashes", [&] {
        for (std::size_t index = 0; index < worlds->size(); ++index) hashes[index] = worlds->hash(index);
    });
}
}

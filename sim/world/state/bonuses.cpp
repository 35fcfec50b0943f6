#include "sim/world/state/bonuses.hpp"

#include "sim/world/state/extras.hpp"

namespace aurasim {

[[gnu::noinline]] StatSheet received_sums(const WorldState& state, Slot slot) {
    StatSheet sums = held_sums(state, slot);
    for (const TimedBuff& buff : extras_of(state, slot).timed) sums += buff.amounts;
    return sums;
}

}  // namespace aurasim

#include "sim/rules/pulses.hpp"

#include <algorithm>
#include <array>

namespace aurasim {
namespace {

constexpr auto pulse_rows = std::to_array<Pulse>({
    {"ANpi"_id, "Permanent Immolation", PulseKind::flame},
    {"Apig"_id, "Permanent Immolation", PulseKind::flame},
    {"AIcf"_id, "Item Immolation", PulseKind::flame},
    {"AEim"_id, "Immolation", PulseKind::flame, /*is_switched=*/true},
    {"Atdg"_id, "Tornado", PulseKind::tornado},
    {"Aapl"_id, "Disease Cloud", PulseKind::disease, /*is_switched=*/false, "Bapl"_id},
});

}  // namespace

std::span<const Pulse> pulses() {
    return pulse_rows;
}

const Pulse* find_pulse(Rawcode code) {
    const auto* found = std::ranges::find(pulse_rows, code, &Pulse::code);
    return found == pulse_rows.end() ? nullptr : found;
}

}  // namespace aurasim

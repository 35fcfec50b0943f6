#pragma once

#include <span>
#include <string_view>

#include "sim/base/rawcode.hpp"

namespace aurasim {

/// What a pulse does to its victims. A unit's pulses act in this order. sim/model/pulses.hpp has the
/// formulas.
enum class PulseKind : std::uint8_t {
    flame,    ///< Takes DataA life, once in each Dur. Of a unit's flames, only the strongest burns.
    tornado,  ///< Takes life once a second, and more from those who are closer.
    disease,  ///< Gives a timed buff that drains life, once a second.
};

/// One kind of ability that acts again and again on the units around its owner. To add one, add a row in
/// pulses.cpp.
struct Pulse {
    Rawcode code;
    std::string_view name;
    PulseKind kind = PulseKind::flame;
    bool is_switched = false;  ///< It acts only while `toggle` has it on, and it costs mana.
    Rawcode default_buff{};    ///< For when neither the rank nor the code's own row names one.
};

std::span<const Pulse> pulses();

/// Null when the code is no pulse.
const Pulse* find_pulse(Rawcode code);

}  // namespace aurasim

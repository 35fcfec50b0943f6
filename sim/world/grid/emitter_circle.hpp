#pragma once

#include "sim/model/values.hpp"

namespace aurasim {

/// An emitter is one aura of one provider. This is the part of it that a scan reads once the mask has passed.
struct alignas(32) EmitterCircle {
    Point at;
    std::int64_t range =
        0;  ///< Area squared. In a grid with edges it is Area itself, or -1 if that is negative.
    Lead lead;
    GroupId group = 0;

    /// Stands for gives_auras(): only present units have emitters, and this is the provider's visible_until()
    /// in the present daylight.
    Tick gives_until = 0;
};

}  // namespace aurasim

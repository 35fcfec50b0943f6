#pragma once

// Loadout and OwnedAbility are defined with the rulebook. This path stays for programs that include it.
#include "sim/model/values.hpp"

#pragma once

#include <array>
#include <memory>

#include "sim/rules/ruleset.hpp"

namespace aurasim::test {

/// The families that the pinned worlds and the benchmarks use. The list never changes, so that a new family
/// changes no pinned hash.
inline constexpr std::array pinned_families{"Aoar"_id, "Aabr"_id, "Aarm"_id, "AHad"_id, "AUau"_id,
                                            "AOae"_id, "AHab"_id, "Aasl"_id, "AUav"_id, "AEah"_id,
                                            "AEar"_id, "AOac"_id, "Aakb"_id};

/// The codes of the ability table that tests/support/reference spells out.
inline constexpr std::array reference_codes{"Ablo"_id, "Aslo"_id, "Acri"_id, "Ainf"_id, "Afae"_id, "Auhf"_id,
                                            "Aroa"_id, "Arej"_id, "AIrg"_id, "AIhe"_id, "AIha"_id, "AIma"_id,
                                            "AImr"_id, "AIre"_id, "AIra"_id, "Ahwd"_id, "Ahea"_id, "Anhe"_id,
                                            "Ambt"_id, "Arpl"_id, "Arpm"_id, "Arpb"_id, "ANpi"_id, "Apig"_id,
                                            "AIcf"_id, "AEim"_id, "Atdg"_id, "Aapl"_id, "AImi"_id, "AIxm"_id};

/// What a random world draws from: the fixed lists of the pinned worlds, what the reference spells out, or
/// all that the product has today.
enum class Repertoire : std::uint8_t { pinned, referenced, everything };

/// The same rules without the abilities and upgrade effects that the reference does not spell out.
std::shared_ptr<const Ruleset> only_referenced(Definitions all);

/// An id such as `A00b`.
Rawcode numbered_id(char first, int number);

/// Each bit of `choice` picks one: the players, the stacking, and then each of switch_rows.
Switches switches_for(std::uint64_t choice);

/// Every family, passive, spell, pulse, upgrade effect and mask word, with ties, negative values and Areas at
/// every scale.
std::shared_ptr<const Ruleset> random_rules(std::uint64_t seed,
                                            Repertoire repertoire = Repertoire::referenced);

}  // namespace aurasim::test

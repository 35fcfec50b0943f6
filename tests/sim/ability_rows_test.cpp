#include "sim/rules/ability_table.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::part {

TEST_CASE("a row whose parts do not fit together is refused, with what to change") {
    const auto fault = [](Trigger trigger, Selector selector, Outcomes outcomes) {
        return std::string(fault_of({"AXxx"_id, "", trigger, selector, std::move(outcomes)}));
    };
    const Repeat waves{{.every = B}, Circle{}, {Damage{A}}};
    const GiveBuff while_on{.until = GiveBuff::Until::switched_off};
    CHECK(fault(Cast{}, Spot{}, {waves}).empty());
    CHECK(fault(Switched{}, Self{}, {while_on}).empty());
    CHECK(fault(Cast{}, Target{}, {If{.outcomes = {waves}}}).find("inside another part") !=
          std::string::npos);
    CHECK(fault(Cast{}, Target{}, {Also{Around{}, {Damage{A}}}}).find("Circle") != std::string::npos);
    CHECK(fault(Cast{}, Target{}, {If{.outcomes = {Also{Victims{}, {}}}}}).find("Circle") !=
          std::string::npos);
    CHECK(fault(Periodic{}, Self{}, {waves}) == "Repeat, Chain and Sweep need a Cast");
    CHECK(fault(Cast{}, Target{}, {Boost{A}}) == "Boost and a share of the blow need an OnBlow");
    CHECK(fault(Cast{}, Self{}, {Summon{}}) == "Summon and Sweep need a Cast on a Spot");
    CHECK_FALSE(fault(Cast{}, Spot{}, {Repeat{{.every = B, .leash = Area}, Circle{}, {}}}).empty());
    CHECK_FALSE(fault(OnBlow{}, Victims{}, {Damage{A}}).empty());
    CHECK_FALSE(fault(Periodic{}, Circle{}, {Damage{A}}).empty());
    CHECK_FALSE(fault(Cast{}, Target{}, {GiveBuff{.statuses = status::retaliates}}).empty());
    CHECK_FALSE(fault(OnBlow{}, Target{}, {GiveBuff{.statuses = status::retaliates}, WhenStruck{{Boost{A}}}})
                    .empty());
    CHECK_FALSE(
        fault(Switched{}, Self{}, {GiveBuff{.until = GiveBuff::Until::switched_off, .seconds = A}}).empty());
    CHECK_FALSE(fault(Cast{}, Self{}, {GiveBuff{.id = GiveBuff::Id::by_pool, .life = A}}).empty());
    CHECK_FALSE(fault(OnDeath{A}, Self{}, {Damage{A}}).empty());
    CHECK_FALSE(fault(Cast{}, Self{}, {while_on}).empty());
    CHECK_FALSE(fault(Switched{}, Self{}, {GiveBuff{}}).empty());
    CHECK_FALSE(fault(Cast{}, Target{}, {GiveBuff{}, WhenStruck{{Damage{A}}}}).empty());
}

TEST_CASE("a row has the flags of its parts, however deep they lie") {
    const auto has = [](Rawcode code, Flags wanted) { return find_ability_row(code)->has_part_that(wanted); };
    CHECK(has("AOhw"_id, flag::heals));  // Healing Wave restores inside a Chain,
    CHECK(has("AOhw"_id, flag::searches));
    CHECK(has("AUfn"_id, flag::searches));  // and Frost Nova has a Circle inside an Also.
    CHECK_FALSE(has("AUfn"_id, flag::heals));
    CHECK_FALSE(has("AHtb"_id, flag::searches));
}

}  // namespace aurasim::part

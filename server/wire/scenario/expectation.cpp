#include "server/wire/scenario/expectation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "server/wire/unit_state.hpp"
#include "sim/base/text.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/words/unknown_ids.hpp"

namespace aurasim {
namespace {

using google::protobuf::FieldDescriptor;

/// The fields that are given, other than the unit and the lists, and that UnitState has too.
std::vector<const FieldDescriptor*> checked_fields(const pb::Expect& expect) {
    std::vector<const FieldDescriptor*> fields;
    pb::Expect::GetReflection()->ListFields(expect, &fields);
    std::erase_if(fields, [](const FieldDescriptor* field) {
        return field->number() <= pb::Expect::kNoBuffsFieldNumber;
    });
    return fields;
}

const Buff* find_buff(const Ruleset& rules, const std::string& typed) {
    return rules.buff(Rawcode::from_text(typed).value_or(Rawcode()));
}

/// The stats through which auras change a field of UnitState.
std::vector<Stat> stats_behind(std::string_view field) {
    if (field == "life" || field == "life_regen") return {Stat::life_regen, Stat::natural_life_regen};
    if (field == "mana" || field == "mana_regen") return {Stat::mana_regen};
    if (field == "armor") return {Stat::armor};
    if (field == "move_speed" || field == "x" || field == "y") return {Stat::move_speed};
    if (field == "attack_speed") return {Stat::attack_speed};
    if (field == "lifesteal") return {Stat::lifesteal};
    if (field == "thorns" || field == "thorns_flat") return {Stat::thorns, Stat::thorns_flat};
    if (field == "damage_bonus" || field == "damage_flat") return {Stat::damage_bonus, Stat::damage_flat};
    return {};
}

/// Compares one unit with what was expected of it, and gathers the failures in words.
class ExpectationCheck {
public:
    ExpectationCheck(const World& world, const pb::Expect& expect, Viewer viewer)
        : world_(world),
          rules_(*world.rules()),
          expect_(expect),
          viewer_(viewer),
          unit_(world.inspect(expect.unit()).value()) {
        to_proto(rules_, unit_, state_);
    }

    std::string run() {
        for (const FieldDescriptor* field : checked_fields(expect_)) check_field(*field);
        for (const std::string& buff : expect_.buffs()) check_buff(buff, true);
        for (const std::string& buff : expect_.no_buffs()) check_buff(buff, false);
        return failures_.empty() ? "" : fmt::format("{}: {}", name(unit_.unit), fmt::join(failures_, ". "));
    }

private:
    using Reasons = std::vector<std::string>;

    [[nodiscard]] std::string name(UnitId id) const {
        const Rawcode type = world_.glance(id).value().type;
        return fmt::format("{} #{}", rules_.unit(type) == nullptr ? type.text() : name_of(*rules_.unit(type)),
                           id);
    }

    const Explanation& explanation() {
        if (!explanation_) explanation_ = world_.explain(unit_.unit, 0, viewer_);
        return explanation_.value();
    }

    void check_field(const FieldDescriptor& wanted) {
        const FieldDescriptor& found = *pb::UnitState::descriptor()->FindFieldByName(wanted.name());
        const auto compare = [&](auto get) {
            const auto value = (pb::Expect::GetReflection()->*get)(expect_, &wanted);
            const auto actual = (pb::UnitState::GetReflection()->*get)(state_, &found);
            const bool is_number = std::is_same_v<decltype(value), const double>;
            // Amounts are whole billionths, so half of one makes up for the rounding of doubles.
            const double within = is_number ? (expect_.has_within() ? expect_.within() : 0.01) + 5e-10 : 0;
            const bool is_missing =
                found.has_presence() && !pb::UnitState::GetReflection()->HasField(state_, &found);
            if (!is_missing && std::abs(static_cast<double>(value) - static_cast<double>(actual)) <= within)
                return;
            fail(fmt::format("wanted {} {}, found {}", wanted.name(), value,
                             is_missing ? "none" : fmt::format("{}", actual)),
                 reasons_for(wanted.name()));
        };
        using google::protobuf::Reflection;
        if (wanted.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) return compare(&Reflection::GetBool);
        wanted.cpp_type() == FieldDescriptor::CPPTYPE_INT32 ? compare(&Reflection::GetInt32)
                                                            : compare(&Reflection::GetDouble);
    }

    void check_buff(const std::string& typed, bool is_wanted) {
        if (find_buff(rules_, typed) == nullptr)
            return fail("wanted the buff " + quote(typed), {unknown_id(rules_, IdKind::buff, typed)});
        const Buff& buff = *find_buff(rules_, typed);
        const std::vector<UnitBuff> held = world_.picture(std::array{unit_.unit}).buffs;
        if ((std::ranges::find(held, buff.id, &UnitBuff::buff) != held.end()) == is_wanted) return;
        Reasons reasons = aura_reasons([&](const Aura& aura) { return aura.buff == buff.id; });
        add_timed_reasons([&](const TimedBuff& timed) { return timed.buff == buff.id; }, reasons);
        if (reasons.empty()) {
            reasons.emplace_back("no unit nearby has an aura with that buff");
            reasons.insert(reasons.end(), explanation().notes.begin(), explanation().notes.end());
        }
        fail(fmt::format("wanted {} {}, and it {}", is_wanted ? "the buff" : "no buff", name_of(buff),
                         is_wanted ? "lacks it" : "has it"),
             reasons);
    }

    Reasons reasons_for(std::string_view field) {
        const std::vector<Stat> stats = stats_behind(field);
        if (stats.empty()) return {};
        if (unit_.dead) return {"the unit is dead"};
        const bool is_rate = stats.front() == Stat::life_regen || stats.front() == Stat::mana_regen;
        Reasons reasons = aura_reasons([&](const Aura& aura) {
            return std::ranges::find_first_of(aura.family->stats, stats) != aura.family->stats.end();
        });
        if (reasons.empty()) reasons.emplace_back("no unit nearby has an aura that changes it");
        if (is_rate) {
            for (const RegenTerm& term :
                 (stats.front() == Stat::life_regen ? explanation().life : explanation().mana).terms) {
                reasons.push_back(fmt::format("{} a second from {}{}{}", term.per_second.text(), term.source,
                                              term.stopped_by.empty() ? "" : ", stopped since ",
                                              term.stopped_by));
            }
        } else {
            add_timed_reasons(
                [&](const TimedBuff& timed) { return static_cast<bool>(timed.amounts[stats.front()]); },
                reasons);
        }
        reasons.insert(reasons.end(), explanation().notes.begin(), explanation().notes.end());
        for (const IgnoredAbility& ignored : explanation().ignored) {
            if (ignored.provider == unit_.unit)
                reasons.push_back(
                    fmt::format("its {} is not simulated", name_of(*rules_.ability(ignored.ability))));
        }
        return reasons;
    }

    /// The first few, which are those that apply and then the nearest.
    template <class Matters>
    Reasons aura_reasons(Matters matters) {
        constexpr std::size_t most = 4;
        Reasons reasons;
        for (const ExplainedAura& entry : explanation().auras) {
            const Aura& aura = rules_.aura(entry.aura);
            if (matters(aura) && reasons.size() < most)
                reasons.push_back(fmt::format("{} of {}: {}", describe_aura(rules_, aura),
                                              name(entry.provider), entry.reason));
        }
        return reasons;
    }

    template <class Matters>
    void add_timed_reasons(Matters matters, Reasons& reasons) const {
        for (const TimedBuff& timed : unit_.extras.timed) {
            if (matters(timed))
                reasons.push_back(fmt::format("{} acts on it", name_of(*rules_.ability(timed.ability))));
        }
    }

    void fail(const std::string& what, const Reasons& reasons) {
        failures_.push_back(reasons.empty() ? what : fmt::format("{} ({})", what, fmt::join(reasons, "; ")));
    }

    const World& world_;
    const Ruleset& rules_;
    const pb::Expect& expect_;
    Viewer viewer_;
    UnitState unit_;
    pb::UnitState state_;
    std::optional<Explanation> explanation_;
    std::vector<std::string> failures_;
};

}  // namespace

std::string validate(const pb::Expect& expect, const Ruleset& rules) {
    if (checked_fields(expect).empty() && expect.buffs().empty() && expect.no_buffs().empty())
        return R"(it expects nothing; give a value such as "life", or "buffs")";
    if (expect.buffs_size() + expect.no_buffs_size() > limits::expected_buffs)
        return fmt::format("it names more than {} buffs, the limit", limits::expected_buffs);
    if (!std::isfinite(expect.within()) || expect.within() < 0)
        return fmt::format("within is {}; it must be a number of 0 or more", expect.within());
    for (const std::string& typed : expect.no_buffs()) {
        if (find_buff(rules, typed) == nullptr) return unknown_id(rules, IdKind::buff, typed);
    }
    return {};
}

std::string check_expectation(const World& world, const pb::Expect& expect, Viewer viewer) {
    return ExpectationCheck(world, expect, viewer).run();
}

}  // namespace aurasim

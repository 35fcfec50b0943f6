#include "server/wire/answers.hpp"

#include "server/wire/catalog.hpp"
#include "server/wire/events.hpp"
#include "server/wire/unit_filter.hpp"
#include "server/wire/unit_state.hpp"
#include "sim/rules/unknown_ids.hpp"

namespace aurasim {
namespace {

template <class Message>
Message& name_aura(Message* message, const Aura& aura) {
    message->set_ability(aura.ability.text());
    message->set_rank(aura.rank);
    return *message;
}

void write(const RegenBreakdown& breakdown, pb::Explanation::Regeneration& message) {
    for (const RegenTerm& term : breakdown.terms) {
        pb::Explanation::Term& entry = *message.add_terms();
        entry.set_source(term.source);
        entry.set_per_second(term.per_second.to_double());
        entry.set_stopped_by(term.stopped_by);
    }
    message.set_per_second(breakdown.per_second.to_double());
    if (breakdown.seconds_until_full) {
        message.set_seconds_until_full(breakdown.seconds_until_full->to_double());
    }
    if (breakdown.seconds_until_empty) {
        message.set_seconds_until_empty(breakdown.seconds_until_empty->to_double());
    }
}

void write(const World& world, const Explanation& explanation, pb::Explanation& message) {
    static_assert(static_cast<int>(Verdict::requirement_unmet) + 1 == pb::VERDICT_REQUIREMENT_UNMET);
    const Ruleset& rules = *world.rules();
    message.set_unit(explanation.unit);
    message.set_type(world.glance(explanation.unit)->type.text());
    message.set_refresh_in_ticks(explanation.refresh_in_ticks);
    message.set_auras_left_out(static_cast<std::uint32_t>(explanation.auras_left_out));
    for (const ExplainedAura& explained : explanation.auras) {
        const Aura& aura = rules.aura(explained.aura);
        pb::Explanation::Aura& entry = name_aura(message.add_auras(), aura);
        entry.set_provider(explained.provider);
        entry.set_provider_type(world.glance(explained.provider)->type.text());
        entry.set_applies(explained.applies());
        entry.set_reason(explained.reason);
        entry.set_verdict(static_cast<pb::Verdict>(static_cast<int>(explained.verdict) + 1));
        entry.set_family(aura.family->code.text());
        entry.set_distance(explained.distance.to_double());
        entry.set_area(aura.area.to_double());
        entry.set_book(explained.book.text());
    }
    for (const IgnoredAbility& ignored : explanation.ignored) {
        pb::Explanation::Ignored& entry = *message.add_ignored();
        entry.set_provider(ignored.provider);
        entry.set_provider_type(world.glance(ignored.provider)->type.text());
        entry.set_ability(ignored.ability.text());
        entry.set_code(ignored.code.text());
        entry.set_reason(ignored.reason);
        entry.set_distance(ignored.distance.to_double());
    }
    message.set_ignored_left_out(static_cast<std::uint32_t>(explanation.ignored_left_out));
    for (const std::string& note : explanation.notes) message.add_notes(note);
    write(explanation.life, *message.mutable_life());
    write(explanation.mana, *message.mutable_mana());
}

void write(const Ruleset& rules, const std::vector<AuraReach>& all, pb::Reach& message) {
    for (const AuraReach& reach : all) {
        pb::Reach::Aura& entry = name_aura(message.add_auras(), rules.aura(reach.aura));
        entry.set_area(rules.aura(reach.aura).area.to_double());
        entry.set_count(static_cast<std::uint32_t>(reach.units.size()));
        for (const UnitId unit :
             std::span(reach.units).first(std::min(reach.units.size(), limits::listed_units))) {
            entry.add_units(unit);
        }
    }
}

/// Returns why the query is rejected, or an empty string.
std::string list_units(const World& world, const pb::ListUnits& query, pb::UnitList& list) {
    UnitFilter filter;
    if (query.has_region()) filter.region = query.region();
    if (query.has_owner()) filter.owners = {query.owner()};
    if (std::string objection = filter.validate(*world.rules()); !objection.empty()) return objection;

    std::vector<UnitSummary> units;
    world.list_units(units);
    std::erase_if(units, [&](const UnitSummary& unit) {
        return unit.unit <= query.after() || (unit.scenery && !query.scenery()) || !filter.admits(unit);
    });
    const std::size_t limit = query.limit() == 0 ? limits::listed_units
                                                 : std::min<std::size_t>(query.limit(), limits::listed_units);
    const std::span page = std::span(units).first(std::min(limit, units.size()));
    std::ranges::partial_sort(units, units.begin() + std::ssize(page), {}, &UnitSummary::unit);
    for (const UnitSummary& unit : page) to_proto(unit, *list.add_units());
    list.set_more(page.size() < units.size());
    return {};
}

void write_blight(const World& world, pb::BlightMap& map) {
    for (const BlightSpan& span : world.save_globals().blight) {
        pb::BlightMap::Span& entry = *map.add_spans();
        entry.set_row(span.row);
        entry.set_first(span.first);
        entry.set_last(span.last);
    }
}

std::string fill_answer(const World& world, const pb::Line& query, pb::Event& answer) {
    const Ruleset& rules = *world.rules();
    for (const UnitId unit :
         {query.inspect().unit(), query.explain().unit(), query.explain().provider(), query.reach().unit()}) {
        if (unit != 0 && !world.glance(unit)) return unknown_unit(unit);
    }
    const UnitId unit = query.inspect().unit() | query.explain().unit() | query.reach().unit();
    if (unit == 0 && (query.has_inspect() || query.has_explain() || query.has_reach())) {
        return unknown_unit(0);
    }

    switch (query.kind_case()) {
        case pb::Line::kInspect: to_proto(rules, *world.inspect(unit), *answer.mutable_unit_state()); break;
        case pb::Line::kExplain:
            write(world, *world.explain(unit, query.explain().provider()), *answer.mutable_explanation());
            break;
        case pb::Line::kListUnits: return list_units(world, query.list_units(), *answer.mutable_unit_list());
        case pb::Line::kReach:
            answer.mutable_reach()->set_unit(unit);
            write(rules, *world.reach(unit), *answer.mutable_reach());
            break;
        case pb::Line::kClock: to_proto(world, *answer.mutable_clock()); break;
        case pb::Line::kCatalog: *answer.mutable_catalog() = catalog_of(rules); break;
        case pb::Line::kBlightMap: write_blight(world, *answer.mutable_blight_map()); break;
        default: return "it holds no query that this version knows";
    }
    return {};
}

}  // namespace

pb::Event answer_query(const World& world, const pb::Line& query) {
    pb::Event answer;
    answer.set_tick(world.tick());
    if (std::string reason = fill_answer(world, query, answer); !reason.empty()) {
        answer.mutable_rejected()->set_reason(std::move(reason));
    }
    return answer;
}

void to_proto(const World& world, pb::Clock& clock) {
    const TimeOfDay time = world.time_of_day();
    clock.set_tick(world.tick());
    clock.set_hour(time.hour.to_double());
    clock.set_day(time.day);
    clock.set_frozen(time.frozen);
}

}  // namespace aurasim

#include "server/wire/answers.hpp"

#include <fmt/format.h>

#include "server/wire/catalog.hpp"
#include "server/wire/events.hpp"
#include "server/wire/observation.hpp"
#include "server/wire/scenario/expectation.hpp"
#include "server/wire/unit_filter.hpp"
#include "server/wire/unit_state.hpp"
#include "sim/rules/switches.hpp"
#include "sim/words/unknown_ids.hpp"

namespace aurasim {
namespace {

template <class Message>
Message& name_aura(Message* message, const Aura& aura) {
    message->set_ability(aura.ability.text());
    message->set_rank(aura.rank);
    return *message;
}

pb::Verdict to_proto(Verdict verdict) {
    static_assert(static_cast<int>(Verdict::requirement_unmet) + 1 == pb::VERDICT_REQUIREMENT_UNMET);
    return static_cast<pb::Verdict>(static_cast<int>(verdict) + 1);
}

/// Sets a message's `count`, and its `units` as far as the limit.
template <class Message>
void write_units(const std::vector<UnitId>& units, Message& message) {
    message.set_count(static_cast<std::uint32_t>(units.size()));
    message.mutable_units()->Add(
        units.begin(), units.begin() + std::min<std::ptrdiff_t>(std::ssize(units), limits::listed_units));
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
    const Ruleset& rules = *world.rules();
    message.set_unit(explanation.unit);
    message.set_type(world.glance(explanation.unit)->type.text());
    message.set_refresh_in_ticks(explanation.refresh_in_ticks);
    message.set_rules(describe_rules(world.rules()->switches()));
    message.set_auras_left_out(static_cast<std::uint32_t>(explanation.auras_left_out));
    for (const ExplainedAura& explained : explanation.auras) {
        const Aura& aura = rules.aura(explained.aura);
        pb::Explanation::Aura& entry = name_aura(message.add_auras(), aura);
        entry.set_provider(explained.provider);
        entry.set_provider_type(world.glance(explained.provider)->type.text());
        entry.set_applies(explained.applies());
        entry.set_reason(explained.reason);
        entry.set_verdict(to_proto(explained.verdict));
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
        write_units(reach.units, entry);
        entry.mutable_beaten()->Add(reach.beaten.begin(), reach.beaten.end());
        for (const PassedOver& group : reach.passed_over) {
            pb::Reach::PassedOver& passed = *entry.add_passed_over();
            passed.set_verdict(to_proto(group.verdict));
            passed.set_reason(group.reason);
            write_units(group.units, passed);
        }
    }
}

void add_provider(const World& world, UnitId unit, pb::UnitList& list) {
    const std::span<const AuraId> auras = world.glance(unit).value().provides;
    if (auras.empty()) return;
    pb::UnitList::Provider& provider = *list.add_providers();
    provider.set_unit(unit);
    for (const AuraId id : auras) {
        pb::AbilityRank& entry = *provider.add_auras();
        entry.set_ability(world.rules()->aura(id).ability.text());
        entry.set_rank(world.rules()->aura(id).rank);
    }
}

/// Returns why the query is rejected, or an empty string.
std::string list_units(const World& world, const pb::ListUnits& query, Viewer viewer, pb::UnitList& list) {
    UnitFilter filter;
    if (query.has_region()) filter.region = query.region();
    if (query.has_owner()) filter.owners = {query.owner()};
    if (std::string objection = filter.validate(*world.rules()); !objection.empty()) return objection;

    std::vector<UnitSummary> units;
    world.list_units(units);
    std::erase_if(units, [&](const UnitSummary& unit) {
        return unit.unit <= query.after() || (unit.scenery && !query.scenery()) || !filter.admits(unit) ||
               (viewer && !world.is_seen_by(unit.unit, viewer));
    });
    const std::size_t limit = query.limit() == 0 ? limits::listed_units
                                                 : std::min<std::size_t>(query.limit(), limits::listed_units);
    const std::span page = std::span(units).first(std::min(limit, units.size()));
    std::ranges::partial_sort(units, units.begin() + std::ssize(page), {}, &UnitSummary::unit);
    for (const UnitSummary& unit : page) {
        to_proto(unit, *list.add_units());
        if (query.providers() && world.is_allied_to(unit.unit, viewer)) add_provider(world, unit.unit, list);
    }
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

/// A scenario's query comes within a tick. It gets the hash that the world will have once that tick has
/// ended.
std::uint64_t hash_between_ticks(const World& world) {
    if (!world.is_simulated()) return world.state_hash();
    World ended = world;
    ended.advance();
    return ended.state_hash();
}

/// Returns why the viewer gets no answer about the units that the query names, or an empty string. A unit
/// that it does not see gets the same words as one that does not exist.
std::string check_units(const World& world, const pb::Line& query, Viewer viewer) {
    std::vector<UnitId> units;
    if (query.has_inspect()) units = {query.inspect().unit()};
    if (query.has_expect()) units = {query.expect().unit()};
    if (query.has_reach()) units = {query.reach().unit()};
    if (query.has_explain()) units = {query.explain().unit()};
    if (query.explain().provider() != 0) units.push_back(query.explain().provider());
    for (const UnitId unit : units) {
        if (!world.is_seen_by(unit, viewer)) return unknown_unit(unit);
        if (!query.has_inspect() && !world.is_allied_to(unit, viewer))
            return fmt::format("the owner of unit {} is not allied to this player, who may only inspect it",
                               unit);
    }
    return {};
}

std::string fill_answer(const World& world, const pb::Line& query, Viewer viewer, pb::Event& answer) {
    const Ruleset& rules = *world.rules();
    if (std::string why = check_units(world, query, viewer); !why.empty()) return why;
    switch (query.kind_case()) {
        case pb::Line::kInspect:
            to_proto(rules, *world.inspect(query.inspect().unit()), *answer.mutable_unit_state());
            hide_unseen(world, viewer, *answer.mutable_unit_state());
            break;
        case pb::Line::kExplain:
            write(world, *world.explain(query.explain().unit(), query.explain().provider(), viewer),
                  *answer.mutable_explanation());
            break;
        case pb::Line::kListUnits:
            return list_units(world, query.list_units(), viewer, *answer.mutable_unit_list());
        case pb::Line::kReach:
            answer.mutable_reach()->set_unit(query.reach().unit());
            write(rules, *world.reach(query.reach().unit(), viewer), *answer.mutable_reach());
            break;
        case pb::Line::kObserve: {
            const UnitFilter filter = UnitFilter::from(query.observe());
            if (std::string why = filter.validate(rules); !why.empty()) return why;
            write_observation(world, filter, viewer, *answer.mutable_observation());
            break;
        }
        case pb::Line::kExpect:
            if (std::string why = validate(query.expect(), rules); !why.empty()) return why;
            if (std::string failure = check_expectation(world, query.expect(), viewer); !failure.empty())
                answer.mutable_expect_failed()->set_reason(std::move(failure));
            break;
        case pb::Line::kPlayers: *answer.mutable_player_list() = list_players(world, viewer); break;
        case pb::Line::kHash:
            answer.mutable_state_hash()->set_hash(hash_text(hash_between_ticks(world)));
            break;
        case pb::Line::kClock: to_proto(world, *answer.mutable_clock()); break;
        case pb::Line::kCatalog: *answer.mutable_catalog() = catalog_of(rules); break;
        case pb::Line::kBlightMap: write_blight(world, *answer.mutable_blight_map()); break;
        default: return "it holds no query that this version knows";
    }
    return {};
}

}  // namespace

pb::Event answer_query(const World& world, const pb::Line& query, Viewer viewer) {
    pb::Event answer;
    answer.set_tick(world.tick());
    if (std::string reason = fill_answer(world, query, viewer, answer); !reason.empty()) {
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

pb::PlayerList list_players(const World& world, Viewer viewer) {
    const SavedGlobals globals = world.save_globals();
    pb::PlayerList list;
    for (std::size_t slot = 0; slot < globals.allies.size(); ++slot) {
        pb::PlayerState& player = *list.add_players();
        player.set_player(static_cast<int>(slot));
        player.set_handicap(globals.handicaps.empty() ? 1 : globals.handicaps[slot].to_double());
        for (std::size_t other = 0; other < globals.allies.size(); ++other) {
            if (other != slot && (globals.allies[slot] >> other & 1U) != 0)
                player.add_allies(static_cast<int>(other));
        }
    }
    for (const SavedResearch& each : globals.research) {
        pb::PlayerState& player = *list.mutable_players(each.player);
        if (viewer && viewer != each.player && std::ranges::count(player.allies(), *viewer) == 0) continue;
        pb::UnitState::Upgrade& entry = *player.add_research();
        entry.set_upgrade(each.upgrade.text());
        entry.set_level(each.level);
    }
    list.set_script_ran(globals.script.has_run);
    list.set_script_froze_clock(globals.script.froze_clock);
    for (const UnitId unit : globals.script.hidden) {
        if (world.is_allied_to(unit, viewer) && world.glance(unit).value().hidden) list.add_script_hid(unit);
    }
    return list;
}

}  // namespace aurasim

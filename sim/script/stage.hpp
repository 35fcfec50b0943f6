#pragma once

#include "sim/script/run_script.hpp"
#include "sim/script/strings.hpp"
#include "sim/script/threads.hpp"
#include "sim/world/world.hpp"

#include <memory>

namespace aurasim::script {

/// A small fact that natives only keep and give back.
enum class Property : std::uint8_t {
    user_data,
    facing,
    resources,
    state,
    tech_limit,
    team,
    start_location,
    name,
    charges,
    invulnerable,
    unit_type,
    experience_is_suspended,
    player_count
};

/// All that a script's natives act on.
///
/// It has a World of its own, to which each change goes as a command. So a getter sees just what the
/// simulation will, and the commands that were accepted are the script's result.
class Stage {
public:
    explicit Stage(const ScriptInput& given);

    template <class Type>
    Type& make() {
        constexpr std::size_t overhead = 32;
        budget.spend(4);
        budget.take_memory(sizeof(Type) + overhead);
        auto made = std::make_unique<Type>();
        Type& object = *made;
        add_object(std::move(made));
        return object;
    }
    /// Null for a handle that is null, destroyed or of another type.
    template <class Type>
    [[nodiscard]] Type* find(Value handle) const {
        return dynamic_cast<Type*>(find_object(handle));
    }
    void destroy(Object& object);

    /// False if the world rejects it.
    bool apply(const Command& command);
    /// The same for a command that only a living unit takes. A dead one is revived for it.
    bool apply(Unit& unit, const Command& command);
    [[nodiscard]] UnitGlance glance(const Unit& unit) const { return world.glance(unit.id).value(); }
    /// The id of a placed unit that a new one stands for, or else the next that is free.
    UnitId id_for(Rawcode type, int owner, Spot at);
    /// Held to the world's edge.
    static Point point_of(Spot spot);
    static Amount amount_of(double number);

    /// Both ends included.
    std::int32_t random_integer(std::int32_t low, std::int32_t high);
    float random_real(float low, float high);

    void keep(const Object& object, Property property, std::int32_t index, Value value);
    [[nodiscard]] Value recall(const Object& object, Property property, std::int32_t index,
                               Value otherwise) const;

    const ScriptInput& input;
    const Ruleset& rules;
    Budget budget;
    Strings strings{budget};
    ScriptResult result;
    Threads threads;
    World world;

    /// These two depend on the script's language.
    std::function<void(std::string_view name)> run_function;
    std::function<std::int32_t(std::string_view name)> watch_variable;

    bool is_in_config = false;
    std::uint64_t random_state;
    std::vector<Player*> players;  ///< By slot.
    std::vector<Unit*> units;
    std::vector<ItemCopy*> items;
    std::vector<Destructable*> destructables;
    bool has_placed_destructables = false;
    std::vector<Region*> watched_regions;
    std::map<std::int32_t, Spot> start_locations;
    std::map<std::int32_t, Table*> caches;
    std::optional<std::map<Rawcode, std::string>> unit_names;
    std::vector<std::int32_t> experience_for_level;  ///< From level 1. It is filled when first needed.
    Box camera_bounds;

private:
    void add_object(std::unique_ptr<Object> object);
    [[nodiscard]] Object* find_object(Value handle) const;

    std::vector<std::unique_ptr<Object>> objects_;
    std::size_t live_objects_ = 0;
    std::map<std::tuple<std::int32_t, Property, std::int32_t>, Value> kept_;
    std::multimap<std::tuple<Rawcode, int, float>, Placement> unused_placements_;  // By type, owner and x.
    UnitId last_id_;
};

}  // namespace aurasim::script

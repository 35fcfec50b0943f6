#pragma once

#include "sim/base/limits.hpp"
#include "sim/model/values.hpp"
#include "sim/rules/definitions.hpp"
#include "sim/script/value.hpp"

#include <map>
#include <set>
#include <tuple>
#include <unordered_set>
#include <vector>

/// What a script's handles stand for. Objects name each other by pointers, since none is freed while the
/// script runs. One that is destroyed is only marked so.
namespace aurasim::script {

struct Spot {
    float x = 0, y = 0;
};

/// Edges included.
struct Box {
    float min_x = 0, min_y = 0, max_x = 0, max_y = 0;

    static Box between(Spot first, Spot second) {
        return {std::min(first.x, second.x), std::min(first.y, second.y), std::max(first.x, second.x),
                std::max(first.y, second.y)};
    }
    [[nodiscard]] bool holds(Spot spot) const {
        return spot.x >= min_x && spot.x <= max_x && spot.y >= min_y && spot.y <= max_y;
    }
    [[nodiscard]] Spot centre() const { return {(min_x + max_x) / 2, (min_y + max_y) / 2}; }
};

/// By itself, it is a handle that a skipped native has made.
struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    Value handle;
    bool is_destroyed = false;
};

struct Location : Object {
    Spot at;
};
struct Rect : Object {
    Box box;
};

struct Region : Object {
    std::vector<std::pair<Box, bool>> changes;  ///< Each box that was added or cleared, in order.
};

struct Player : Object {
    static constexpr int user = 0, neutral = 3, creep = 4, nobody = 5;

    int slot = 0;
    int controller = nobody;
    bool is_playing = false;
    int race_preference = 0, race = 0;
    std::set<std::pair<int, int>> alliances;  ///< Each as the other's slot and the type of alliance.
    std::map<Rawcode, int> research;
    float handicap = 1;
};

/// A unit, an item or a destructable.
struct Widget : Object {
    Rawcode type;
    Spot at;
    float life = 0, max_life = 0;  ///< A unit's are in the world.
    bool is_hidden = false;
};

struct Unit;
struct ItemCopy : Widget {
    Unit* carrier = nullptr;
};
struct Destructable : Widget {};

struct Unit : Widget {
    UnitId id = 0;
    const UnitType* row = nullptr;
    Player* owner = nullptr;
    Loadout loadout;  ///< Its level and abilities.
    std::array<ItemCopy*, limits::items_carried> items{};
    int experience = 0;
    int extra_skill_points = 0;  ///< Beside one for each level. Spending one lowers it.
};

/// A group of units, or a force of players, in the order in which they were added.
struct Collection : Object {
    std::vector<Object*> members;
    std::unordered_set<const Object*> lookup;
};

/// A condition, a filter, or a combination of them. Triggers also keep their actions as these.
struct Expression : Object {
    enum class Form : std::uint8_t { code, both, either, opposite };
    Form form = Form::code;
    Value first, second;
};

struct Trigger : Object {
    bool is_enabled = true;
    std::vector<Expression*> conditions, actions;
    int evaluations = 0, executions = 0;
};

struct Timer : Object {
    float timeout = 0;
    Value callback;
    int starts = 0;  ///< It rises with each start and pause, which voids an expiry that waits.
    int expiries = 0;
    bool is_paused = false;
};

/// A hashtable or a game cache. Each key is the parent, the child and the kind of value.
struct Table : Object {
    std::map<std::tuple<std::int32_t, std::int32_t, Value::Kind>, Value> entries;
};

}  // namespace aurasim::script

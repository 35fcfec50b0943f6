#pragma once

#include "sim/data/game_data.hpp"
#include "sim/script/stage.hpp"

#include <span>
#include <variant>

namespace aurasim::script {

/// Thrown for a handle that is null or destroyed. The native then does nothing, and gives 0, false or null.
struct MissingHandle {};

/// One call of a native: its arguments by their places, and what it acts on.
struct Call {
    Stage& stage;
    std::span<const Value> arguments;

    Value operator[](std::size_t place) const {
        return place < arguments.size() ? arguments[place] : Value();
    }
    [[nodiscard]] std::int32_t integer(std::size_t place) const { return (*this)[place].integer(); }
    [[nodiscard]] float real(std::size_t place) const { return (*this)[place].real(); }
    [[nodiscard]] bool truth(std::size_t place) const { return (*this)[place].bits != 0; }
    [[nodiscard]] Rawcode id(std::size_t place) const {
        return Rawcode(static_cast<std::uint32_t>(integer(place)));
    }
    [[nodiscard]] const std::string& text(std::size_t place) const {
        const std::string& found = stage.strings[(*this)[place]];
        stage.budget.spend(found.size() / 4);
        return found;
    }

    template <class Type>
    [[nodiscard]] Type& get(std::size_t place) const {
        Type* object = stage.find<Type>((*this)[place]);
        if (object == nullptr) throw MissingHandle();
        return *object;
    }
    [[nodiscard]] Unit& unit(std::size_t place = 0) const { return get<Unit>(place); }
    [[nodiscard]] Player& player(std::size_t place = 0) const { return get<Player>(place); }
    [[nodiscard]] Box& box(std::size_t place = 0) const { return get<Rect>(place).box; }
    /// From x and y at this place and the next.
    [[nodiscard]] Spot spot(std::size_t place) const {
        return {std::isnan(real(place)) ? 0 : real(place), std::isnan(real(place + 1)) ? 0 : real(place + 1)};
    }
    [[nodiscard]] Spot& location(std::size_t place) const { return get<Location>(place).at; }

    [[nodiscard]] Value string(std::string_view text) const { return stage.strings.add(text); }
    [[nodiscard]] Value new_location(Spot at) const {
        auto& made = stage.make<Location>();
        made.at = at;
        return made.handle;
    }
};

/// One of the game's functions, for both languages.
struct Native {
    template <class Result>
    using Body = Result (*)(const Call&);

    std::string_view name;
    std::variant<Body<void>, Body<Value>, Body<bool>, Body<std::int32_t>, Body<float>> body;
};

// Each file of this folder has one table.
std::span<const Native> maths_natives();
std::span<const Native> place_natives();
std::span<const Native> storage_natives();
std::span<const Native> trigger_natives();
std::span<const Native> player_natives();
std::span<const Native> unit_natives();
std::span<const Native> hero_natives();
std::span<const Native> item_natives();
std::span<const Native> group_natives();

// Bodies that many rows share.
template <class Type>
Value creates(const Call& call) {
    return call.stage.make<Type>().handle;
}
template <class Type>
void destroys(const Call& call) {
    call.stage.destroy(call.get<Type>(0));
}
template <Value Responses::*response>
Value responds(const Call& call) {
    return call.stage.threads.responses.*response;
}
template <Property property>
void keeps(const Call& call) {
    call.stage.keep(call.get<Object>(0), property, 0, call[1]);
}
template <Property property>
Value recalls(const Call& call) {
    return call.stage.recall(call.get<Object>(0), property, 0, Value::of(0));
}

inline Value id_value(Rawcode id) {
    return Value::of(static_cast<std::int32_t>(id.value()));
}
inline Value handle_of(const Object* object) {
    return object == nullptr ? Value::handle(0) : object->handle;
}

// What one table needs of another.
bool region_holds(Stage& stage, const Region& region, Spot spot);
/// Tells the regions that a unit has moved, or has been made if it comes from nowhere.
void note_move(Stage& stage, const Unit& unit, std::optional<Spot> from);
bool is_allied(const Player& player, const Player& other);
bool is_enemy(const Stage& stage, const Player& player, const Player& other);
/// None for an unknown name.
Rawcode unit_type_named(Stage& stage, const std::string& name);
void set_unit_life(Stage& stage, Unit& unit, float life);
/// 0 for a cell that holds no number.
float number_in(const Stage& stage, ObjectKind kind, Rawcode id, std::string_view column);

}  // namespace aurasim::script

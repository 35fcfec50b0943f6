#include "sim/script/stage.hpp"

#include "sim/model/chance.hpp"

namespace aurasim::script {

Stage::Stage(const ScriptInput& given)
    : input(given),
      rules(*given.rules),
      threads(budget, result.errors, [this](Value handle) { return find<Expression>(handle); }),
      world(given.rules),
      random_state(given.seed),
      camera_bounds(given.terrain),
      last_id_(given.last_id) {
    world.apply(given.ground, {});
    world.forget_commands();
    for (const Placement& placed : given.units)
        unused_placements_.emplace(std::tuple(placed.type, placed.owner, placed.at.x), placed);
    for (int slot = 0; slot < rules.switches().slots(); ++slot) {
        Player& player = *players.emplace_back(&make<Player>());
        player.slot = slot;
        if (slot >= rules.switches().players)
            player.controller = slot == rules.switches().players ? Player::creep : Player::neutral;
    }
    for (const Player* other : players) players.back()->alliances.emplace(other->slot, 0);
}

void Stage::add_object(std::unique_ptr<Object> object) {
    if (++live_objects_ > limits::script_handles)
        Budget::refuse("has more than " + std::to_string(limits::script_handles) + " handles");
    object->handle = Value::handle(Value::first_handle + static_cast<std::int32_t>(objects_.size()));
    objects_.push_back(std::move(object));
}

Object* Stage::find_object(Value handle) const {
    const auto index = static_cast<std::size_t>(std::int64_t{handle.bits} - Value::first_handle);
    return index < objects_.size() && !objects_[index]->is_destroyed ? objects_[index].get() : nullptr;
}

void Stage::destroy(Object& object) {
    if (!std::exchange(object.is_destroyed, true)) --live_objects_;
}

bool Stage::apply(const Command& command) {
    constexpr std::uint64_t cost_of_a_command = 100;
    constexpr std::uint64_t work_of_an_instruction = 10;
    const std::uint64_t work_before = world.work();
    const bool is_accepted = world.apply(command).accepted();
    world.forget_commands();
    budget.spend(cost_of_a_command + (world.work() - work_before) / work_of_an_instruction);
    if (!is_accepted) return false;
    // The command is copied a few times on its way into a match.
    budget.take_memory(4 * sizeof(Command));
    result.commands.push_back(command);
    return true;
}

bool Stage::apply(Unit& unit, const Command& command) {
    if (unit.is_destroyed) return false;
    if (!glance(unit).dead) return apply(command);
    apply(command::Revive{unit.id});
    const bool is_accepted = apply(command);
    apply(command::Set{.unit = unit.id, .life = zero});
    return is_accepted;
}

UnitId Stage::id_for(Rawcode type, int owner, Spot at) {
    for (auto placed = unused_placements_.lower_bound({type, owner, at.x - 1});
         placed != unused_placements_.end() && placed->first <= std::tuple(type, owner, at.x + 1); ++placed) {
        budget.spend(1);
        if (std::hypot(placed->second.at.x - at.x, placed->second.at.y - at.y) <= 1)
            return unused_placements_.extract(placed).mapped().id;
    }
    // A rune may have summoned a unit under the next id.
    do {
        ++last_id_;
    } while (world.glance(last_id_));
    return last_id_;
}

Amount Stage::amount_of(double number) {
    return Amount::from_double(std::clamp<double>(number, -limits::amount, limits::amount)).value_or(zero);
}

Point Stage::point_of(Spot spot) {
    const auto held = [](float coordinate) {
        return amount_of(
            std::round(std::clamp<double>(coordinate, -limits::coordinate, limits::coordinate) * 1000) /
            1000);
    };
    return Point::at(held(spot.x), held(spot.y)).value();
}

std::int32_t Stage::random_integer(std::int32_t low, std::int32_t high) {
    const auto count = static_cast<std::uint64_t>(std::abs(std::int64_t{high} - low)) + 1;
    return static_cast<std::int32_t>(
        std::min(low, high) + static_cast<std::int64_t>((random_state = draw(random_state, 0)) % count));
}

float Stage::random_real(float low, float high) {
    constexpr std::int32_t choices = 1 << 23;
    return low + (high - low) * (static_cast<float>(random_integer(0, choices - 1)) / choices);
}

void Stage::keep(const Object& object, Property property, std::int32_t index, Value value) {
    constexpr std::size_t bytes_of_a_property = 64;
    if (kept_.insert_or_assign({object.handle.bits, property, index}, value).second)
        budget.take_memory(bytes_of_a_property);
}

Value Stage::recall(const Object& object, Property property, std::int32_t index, Value otherwise) const {
    const auto found = kept_.find({object.handle.bits, property, index});
    return found == kept_.end() ? otherwise : found->second;
}

}  // namespace aurasim::script

#include "sim/model/blight.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

Value new_rect(const Call& c, Box box) {
    auto& made = c.stage.make<Rect>();
    made.box = box;
    return made.handle;
}

void move_box(Box& box, Spot centre) {
    const Spot half{(box.max_x - box.min_x) / 2, (box.max_y - box.min_y) / 2};
    box = {centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

void change_region(const Call& c, Box box, bool adds) {
    c.stage.budget.take_memory(4 * sizeof(Box));
    c.get<Region>(0).changes.emplace_back(box, adds);
}

/// The cell of the pathing grid that a spot is in.
Box cell_at(Spot spot) {
    constexpr float side = 32;
    const Spot corner{std::floor(spot.x / side) * side, std::floor(spot.y / side) * side};
    return {corner.x, corner.y, corner.x + side, corner.y + side};
}

void set_camera_bounds(const Call& c) {
    Box& box = c.stage.camera_bounds = Box::between(c.spot(0), c.spot(2));
    for (const Spot corner : {c.spot(4), c.spot(6)})
        box = {std::min(box.min_x, corner.x), std::min(box.min_y, corner.y), std::max(box.max_x, corner.x),
               std::max(box.max_y, corner.y)};
}

void blight_circle(const Call& c, Spot centre, float radius, bool blighted) {
    c.stage.apply(command::Blight{Stage::point_of(centre), Stage::amount_of(radius), blighted});
}

/// The points of the blight's grid that are nearest to the box.
void blight_box(const Call& c, Box box, bool blighted) {
    const Point low = Stage::point_of({box.min_x, box.min_y});
    const Point high = Stage::point_of({box.max_x, box.max_y});
    for (auto row = blight::nearest_point(low.y); row <= blight::nearest_point(high.y); ++row) {
        for (auto column = blight::nearest_point(low.x); column <= blight::nearest_point(high.x); ++column) {
            c.stage.apply(command::Blight{{static_cast<std::int32_t>(column * blight::spacing),
                                           static_cast<std::int32_t>(row * blight::spacing)},
                                          zero,
                                          blighted});
        }
    }
}

constexpr std::int32_t time_of_day = 2;

void set_clock(const Call& c) {
    if (c.integer(0) != time_of_day) return;
    const std::int64_t day = c.stage.rules.constants().day_hours.raw();
    c.stage.apply(command::SetTime{Amount::from_raw((Stage::amount_of(c.real(1)).raw() % day + day) % day),
                                   c.stage.world.time_of_day().frozen});
}

constexpr auto place_rows = std::to_array<Native>({
{"Location", [](const Call& c) { return c.new_location(c.spot(0)); }},
{"RemoveLocation", destroys<Location>},
{"MoveLocation", [](const Call& c) { c.location(0) = c.spot(1); }},
{"GetLocationX", [](const Call& c) { return c.location(0).x; }},
{"GetLocationY", [](const Call& c) { return c.location(0).y; }},
{"Rect", [](const Call& c) { return new_rect(c, Box::between(c.spot(0), c.spot(2))); }},
{"RectFromLoc", [](const Call& c) { return new_rect(c, Box::between(c.location(0), c.location(1))); }},
{"RemoveRect", destroys<Rect>},
{"SetRect", [](const Call& c) { c.box() = Box::between(c.spot(1), c.spot(3)); }},
{"SetRectFromLoc", [](const Call& c) { c.box() = Box::between(c.location(1), c.location(2)); }},
{"MoveRectTo", [](const Call& c) { move_box(c.box(), c.spot(1)); }},
{"MoveRectToLoc", [](const Call& c) { move_box(c.box(), c.location(1)); }},
{"GetRectCenterX", [](const Call& c) { return c.box().centre().x; }},
{"GetRectCenterY", [](const Call& c) { return c.box().centre().y; }},
{"GetRectMinX", [](const Call& c) { return c.box().min_x; }},
{"GetRectMinY", [](const Call& c) { return c.box().min_y; }},
{"GetRectMaxX", [](const Call& c) { return c.box().max_x; }},
{"GetRectMaxY", [](const Call& c) { return c.box().max_y; }},
{"CreateRegion", creates<Region>},
{"RemoveRegion", destroys<Region>},
{"RegionAddRect", [](const Call& c) { change_region(c, c.box(1), true); }},
{"RegionClearRect", [](const Call& c) { change_region(c, c.box(1), false); }},
{"RegionAddCell", [](const Call& c) { change_region(c, cell_at(c.spot(1)), true); }},
{"RegionClearCell", [](const Call& c) { change_region(c, cell_at(c.spot(1)), false); }},
{"RegionAddCellAtLoc", [](const Call& c) { change_region(c, cell_at(c.location(1)), true); }},
{"RegionClearCellAtLoc", [](const Call& c) { change_region(c, cell_at(c.location(1)), false); }},
{"IsUnitInRegion", [](const Call& c) { return region_holds(c.stage, c.get<Region>(0), c.unit(1).at); }},
{"IsPointInRegion", [](const Call& c) { return region_holds(c.stage, c.get<Region>(0), c.spot(1)); }},
{"IsLocationInRegion", [](const Call& c) { return region_holds(c.stage, c.get<Region>(0), c.location(1)); }},
// The map's bounds
{"GetWorldBounds", [](const Call& c) { return new_rect(c, c.stage.input.terrain); }},
{"SetCameraBounds", set_camera_bounds},
{"GetCameraBoundMinX", [](const Call& c) { return c.stage.camera_bounds.min_x; }},
{"GetCameraBoundMinY", [](const Call& c) { return c.stage.camera_bounds.min_y; }},
{"GetCameraBoundMaxX", [](const Call& c) { return c.stage.camera_bounds.max_x; }},
{"GetCameraBoundMaxY", [](const Call& c) { return c.stage.camera_bounds.max_y; }},
{"GetCameraMargin", [](const Call& c) { return c.integer(0) < 2 ? 512.0F : 256.0F; }},
// The clock and the blight
{"SetFloatGameState", set_clock},
{"GetFloatGameState", [](const Call& c) { return c.integer(0) == time_of_day ? static_cast<float>(c.stage.world.time_of_day().hour.to_double()) : 0.0F; }},
{"SuspendTimeOfDay", [](const Call& c) { c.stage.apply(command::SetTime{c.stage.world.time_of_day().hour, c.truth(0)}); }},
{"SetBlight", [](const Call& c) { blight_circle(c, c.spot(1), c.real(3), c.truth(4)); }},
{"SetBlightLoc", [](const Call& c) { blight_circle(c, c.location(1), c.real(2), c.truth(3)); }},
{"SetBlightRect", [](const Call& c) { blight_box(c, c.box(1), c.truth(2)); }},
{"SetBlightPoint", [](const Call& c) { blight_box(c, Box::between(c.spot(1), c.spot(1)), c.truth(3)); }},
{"IsPointBlighted", [](const Call& c) { return c.stage.world.is_blighted(Stage::point_of(c.spot(0))); }},
});

}  // namespace

std::span<const Native> place_natives() {
    return place_rows;
}

bool region_holds(Stage& stage, const Region& region, Spot spot) {
    stage.budget.spend(1 + region.changes.size() / 4);
    bool holds = false;
    for (const auto& [box, adds] : region.changes) holds = box.holds(spot) ? adds : holds;
    return holds && !region.is_destroyed;
}

}  // namespace aurasim::script

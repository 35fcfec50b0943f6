#include "server/stream/view_registry.hpp"

namespace aurasim {

void ViewRegistry::add(const std::shared_ptr<View>& view) {
    if (all_.size() == all_.capacity()) std::erase_if(all_, [](const auto& each) { return each.expired(); });
    all_.push_back(view);
}

void ViewRegistry::park(std::shared_ptr<View> view, Tick until) {
    parked_.push_front({std::move(view), until});
    // A match that stands still plays no tick in which to drop them, so their number and size are bounded
    // here.
    std::size_t units = 0;
    const auto is_too_many = [&](const Parked& each) {
        units += each.view->units().size() + each.view->filter().units.size() + limits::viewed_units / 500;
        return units > 2 * limits::viewed_units;
    };
    parked_.erase(std::ranges::find_if(parked_, is_too_many), parked_.end());
}

void ViewRegistry::advance_parked(const World& world, std::span<const UnitSummary> units, Tick kept_ticks) {
    std::size_t work = 0;
    std::erase_if(parked_, [&](const Parked& each) {
        const std::size_t own = View::work(world, each.view->units().size());
        if (world.tick() >= each.until || work + own > budget_) return true;
        work += own;
        return false;
    });
    for (const Parked& each : parked_) each.view->advance(world, units, kept_ticks);
}

std::shared_ptr<View> ViewRegistry::copy_of(const View& wanted, Tick from, Tick next_tick) const {
    std::shared_ptr<View> found;
    for (const std::weak_ptr<View>& each : all_) {
        const std::shared_ptr<View> view = each.lock();
        if (!view || view->viewer() != wanted.viewer() || view->filter() != wanted.filter() ||
            view->tells_combat() != wanted.tells_combat())
            continue;
        const std::optional<std::uint64_t> digest = view->history().digest_at(from, next_tick);
        if (!digest) continue;
        if (found && digest != found->history().digest_at(from, next_tick)) return nullptr;
        found = view;
    }
    return found ? std::make_shared<View>(*found) : nullptr;
}

void ViewRegistry::break_off_all() {
    parked_.clear();
    for (const std::weak_ptr<View>& each : all_) {
        if (const std::shared_ptr<View> view = each.lock()) view->history().break_off();
    }
}

}  // namespace aurasim

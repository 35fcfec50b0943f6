#pragma once

#include "server/cli/narrator.hpp"
#include "server/wire/playing.hpp"

namespace aurasim {

/// Prints events on standard output, as JSON lines or in words.
class Printer final : public TickListener {
public:
    /// For a client. With no catalog, it prints JSON.
    explicit Printer(const pb::Catalog* catalog);

    /// For a world in this process. With `quiet`, only the closing line is printed.
    Printer(const World& world, bool json, bool quiet);

    void on_events(const World& world, std::span<const Event> events) override;
    void on_message(const pb::Event& message) override;

    /// Prints the `end` line, for a world that has advanced past its last tick.
    void print_end(const World& world);

    [[nodiscard]] std::size_t rejections() const { return rejections_; }

private:
    void print(const pb::Event& message);

    std::optional<Narrator> narrator_;
    bool quiet_ = false;
    std::size_t rejections_ = 0;
};

}  // namespace aurasim

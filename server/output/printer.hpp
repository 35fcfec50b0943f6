#pragma once

#include "server/output/narrator.hpp"
#include "server/wire/scenario/playing.hpp"

namespace aurasim {

/// What is printed. Each has all that the later ones have.
enum class Verbosity : std::uint8_t { events, answers, closing_line };

inline Verbosity verbosity_of(bool quiet, bool answers) {
    if (quiet) return Verbosity::closing_line;
    return answers ? Verbosity::answers : Verbosity::events;
}

/// Prints events on standard output, as JSON lines or in words.
class Printer final : public TickListener {
public:
    /// For a client. With no catalog, it prints JSON.
    explicit Printer(const pb::Catalog* catalog);

    /// For a world in this process.
    Printer(const World& world, bool json, Verbosity verbosity);

    void on_events(const World& world, std::span<const Event> events) override;
    void on_message(const pb::Event& message) override;

    /// Prints the `end` line, for a world that has advanced past its last tick.
    void print_end(const World& world);

    /// Whether a line was rejected, or an expectation failed.
    [[nodiscard]] bool has_failures() const { return has_rejection_ || has_failed_expectation_; }

private:
    void print(const pb::Event& message);

    std::optional<Narrator> narrator_;
    Verbosity verbosity_ = Verbosity::events;
    bool has_rejection_ = false;
    bool has_failed_expectation_ = false;
};

}  // namespace aurasim

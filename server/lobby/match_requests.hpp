#pragma once

#include "server/lobby/match_registry.hpp"
#include "server/lobby/save_store.hpp"
#include "server/match/match_factory.hpp"

namespace aurasim {

/// Carries out the requests that list, create, control, save, restore and close matches. Work that touches
/// the disk runs on one background queue, and work on a world runs on that match's loop. So the caller never
/// waits.
class MatchRequests {
public:
    MatchRequests(MatchRegistry& matches, const MatchFactory& factory, SaveStore saves, Executor background,
                  const ServerLimits& limits, Metrics& metrics)
        : matches_(matches),
          factory_(factory),
          saves_(std::move(saves)),
          background_(std::move(background)),
          limits_(limits),
          metrics_(metrics) {}

    /// A request that names no match is about `own_match`. Any thread may call it, and `reply` runs on any
    /// thread.
    void handle(const pb::Request& request, const Grant& grant, const std::string& own_match,
                const Reply& reply);

    /// The matches that the role may see, without the saves. Any thread may call it.
    [[nodiscard]] pb::Response list(const Grant& grant) const;

private:
    void create(const pb::CreateMatch& request, const Reply& reply);
    [[nodiscard]] std::optional<pb::Response> make_match(const pb::CreateMatch& request,
                                                         const MatchOptions& options, const Reply& give_up);
    void save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply);
    void restore(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply);
    void close(const std::string& name, const std::string& own_match, const Reply& reply);

    /// If there is no such save, or it cannot be used, it replies so and returns nothing.
    [[nodiscard]] std::optional<Save> load(const std::string& name, const Reply& reply) const;

    /// If `work` throws, `reply` gets an error.
    void in_background(const Reply& reply, Task work);

    MatchRegistry& matches_;
    const MatchFactory& factory_;
    SaveStore saves_;
    Executor background_;
    const ServerLimits& limits_;
    Metrics& metrics_;
};

}  // namespace aurasim

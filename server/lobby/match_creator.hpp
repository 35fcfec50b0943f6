#pragma once

#include "server/lobby/disk_work.hpp"
#include "server/lobby/match_registry.hpp"
#include "server/session/caller.hpp"

namespace aurasim {

/// Carries out `create_match`. It holds the name first, builds the match where the work belongs, and then
/// registers it.
class MatchCreator {
public:
    MatchCreator(MatchRegistry& matches, const MatchFactory& factory, DiskWork& disk)
        : matches_(matches), factory_(factory), disk_(disk) {}

    /// Any thread may call it, and `reply` runs on any thread.
    void create(const pb::CreateMatch& request, const Caller& caller, const Reply& reply);

private:
    void fork(const pb::CreateMatch& request, const MatchOptions& options, const Reply& reply);

    /// These wait for the disk, and return the answer.
    pb::Response open_replay(const pb::CreateMatch& request, const MatchOptions& options, const Grant& grant);
    pb::Response open_live(const pb::CreateMatch& request, const MatchOptions& options);
    pb::Response add(const std::shared_ptr<Match>& match, const std::string& notice = {});

    MatchRegistry& matches_;
    const MatchFactory& factory_;
    DiskWork& disk_;
};

}  // namespace aurasim

#pragma once

#include "server/lobby/match_creator.hpp"

namespace aurasim {

/// Carries out the requests about matches, saves and recordings. Work that touches the disk runs on one
/// background queue, and work on a world runs on that match's loop. So the caller never waits.
class MatchRequests {
public:
    MatchRequests(MatchRegistry& matches, const MatchFactory& factory, SaveStore saves, Executor background,
                  const ServerLimits& limits, Metrics& metrics)
        : matches_(matches),
          factory_(factory),
          disk_(std::move(saves), factory.library(), std::move(background), metrics),
          creator_(matches, factory, disk_),
          limits_(limits) {}

    /// A request that names no match is about the caller's own. Any thread may call it, and `reply` runs on
    /// any thread.
    void handle(const pb::Request& request, const Caller& caller, const Reply& reply);

private:
    void list(const Sender& sender, const Reply& reply);
    void delete_save(const std::string& name, const Reply& reply);
    void export_save(const pb::SavePiece& asked, const Reply& reply);
    void import_save(const pb::SavePiece& piece, pb::SavePiece& upload, const Reply& reply);
    /// Call it on the background queue.
    void store(const std::string& name, const Save& save, const Reply& reply);
    void save(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply);
    void restore(const std::shared_ptr<Match>& match, const pb::MatchSave& request, const Reply& reply);
    void transcribe(const std::shared_ptr<Match>& match, const Reply& reply);
    void record(const std::shared_ptr<Match>& match, const std::string& name, const Reply& reply);
    void close(const std::shared_ptr<Match>& match, const Caller& caller, const Reply& reply);

    MatchRegistry& matches_;
    const MatchFactory& factory_;
    DiskWork disk_;
    MatchCreator creator_;
    const ServerLimits& limits_;
};

}  // namespace aurasim

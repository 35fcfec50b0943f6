#pragma once

#include <deque>

#include "server/lobby/lobby.hpp"
#include "server/record/disk/draft_file.hpp"
#include "server/record/disk/memory.hpp"
#include "tests/support/server/mirror.hpp"
#include "tests/support/world/random.hpp"

/// A machine in one thread: its clock, its threads, its network and its disk are all a seed's to decide.
namespace aurasim::test {

class FakeMachine {
public:
    explicit FakeMachine(std::uint64_t seed) : random_(seed) {}

    Platform platform();
    [[nodiscard]] Time now() const { return now_; }

    /// Runs one task of a queue that is ready, chosen at random. False if there is none.
    bool run_one();

    /// Runs all there is to do while `time` passes.
    void run_for(Duration time);

    /// Time passes with nothing running, as when the process is starved.
    void stall(Duration time) { now_ += time; }

    /// While set, nothing that would touch the disk runs.
    bool disk_is_stalled = false;

    /// The next attempt to queue work for the disk throws, as when memory runs out.
    bool next_disk_task_throws = false;

    struct Queue {
        std::deque<Task> tasks;
        Time alarm_at;
        Task alarm;
        bool is_disk = false;
    };

private:
    Queue& add_queue(bool is_disk);

    Random random_;
    Time now_ = Time() + std::chrono::hours(1);
    std::deque<Queue> queues_;
};

/// Remembers what was flushed, so that it can say what a power cut would leave.
class FakeDisk : public MemoryFolder {
public:
    explicit FakeDisk(std::uint64_t seed) : random(seed) {}

    /// A new disk with all that was flushed, and some of what was not.
    std::shared_ptr<FakeDisk> after_power_cut();

    Random random;
    bool is_full = false;
    std::function<void()> before_each_write;

protected:
    std::shared_ptr<File> make_file(const std::string& file) override;
};

/// A plan for one recording of that name.
inline RecordingPlan recording_in(const std::shared_ptr<Folder>& folder, const std::string& name,
                                  Tick recorded_until = never) {
    const auto open = [=](const RecordingPlan::WriteStart& write_start) {
        DraftFile draft(*folder, name);
        return start_in_draft(draft, write_start);
    };
    return {open, recorded_until};
}

/// A client and its connection. Delimited bytes arrive in pieces of any size, in both directions. With the
/// other encodings it acts as a WebSocket.
class FakeClient final : public Transport, public std::enable_shared_from_this<FakeClient> {
public:
    FakeClient(Lobby& lobby, std::uint64_t seed, Encoding encoding)
        : loop_(lobby.loop()), random_(seed), encoding_(encoding) {}

    static std::shared_ptr<FakeClient> connect(Lobby& lobby, std::uint64_t seed = 1,
                                               Encoding encoding = Encoding::delimited);

    /// From the JSON form. Each gives the id that it took.
    std::uint32_t send(std::string_view json);
    std::uint32_t send(pb::Request request);
    void send_bytes(std::string_view bytes);

    void set_stalled(bool stalled);

    /// Takes a little of a large message, which stays unfinished.
    void read_a_little();
    void disconnect();

    [[nodiscard]] bool is_closed() const { return closed_; }
    [[nodiscard]] std::size_t queued_weight() const;

    /// All that has arrived, and not been taken by the test.
    std::deque<pb::Response> received;

    /// Runs for each message that is written to it. A test can let time pass there, or throw.
    Task on_message;

    [[nodiscard]] const std::string& peer() const override { return name_; }
    void read() override;
    void flush() override;
    void close(CloseCause cause) override;
    void abort() override;
    void move_to(const std::shared_ptr<Loop>& loop) override { loop_ = loop; }

private:
    void deliver();
    void decode(std::string_view bytes);
    void with_session(const std::function<void(Session&)>& work);

    std::shared_ptr<Loop> loop_;
    Random random_;
    Encoding encoding_;
    std::shared_ptr<Session> session_;
    std::string name_ = "a fake client";
    std::string unsent_;
    std::deque<std::string> unsent_messages_;
    StreamDecoder decoder_{limits::response_bytes};
    std::uint32_t last_id_ = 0;
    bool read_is_pending_ = false;
    bool stalled_ = false;
    bool closing_ = false;
    bool closed_ = false;
};

/// A lobby with its default match, on a fake machine.
class FakeServer {
public:
    FakeServer(Lobby::Setup setup, const MatchOptions& options, std::uint64_t seed = 1,
               std::unique_ptr<Playback> playback = {}, const RecordingPlan& record = {});
    FakeServer(const FakeServer&) = delete;
    FakeServer& operator=(const FakeServer&) = delete;
    ~FakeServer();  // NOLINT(bugprone-exception-escape)

    Ending shut_down();
    void settle() { machine.run_for({}); }

    /// Connected and welcomed, with nothing left in `received`.
    std::shared_ptr<FakeClient> join(const std::string& token = {}, const std::string& match = {},
                                     Encoding encoding = Encoding::delimited);

    /// Sends a request, lets all run, and takes its answer out of `received`.
    pb::Response call(FakeClient& client, std::string_view json);

    [[nodiscard]] const World& world() const { return lobby.find("")->world(); }

    FakeMachine machine;
    Lobby lobby;

private:
    std::optional<Ending> ending_;
};

}  // namespace aurasim::test

#include "tests/support/server/fakes.hpp"

#include <fmt/format.h>

#include "server/session/session.hpp"
#include "server/wire/json/json.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {
namespace {

class FakeLoop final : public Loop {
public:
    FakeLoop(FakeMachine& machine, FakeMachine::Queue& queue) : machine_(machine), queue_(queue) {}

    [[nodiscard]] Time now() const override { return machine_.now(); }
    void post(Task task) override { queue_.tasks.push_back(std::move(task)); }
    void post_in_turn(Task task) override { post(std::move(task)); }
    void set_alarm(Time when, Task task) override {
        queue_.alarm_at = when;
        queue_.alarm = std::move(task);
    }

private:
    FakeMachine& machine_;
    FakeMachine::Queue& queue_;
};

class FakeFile final : public MemoryFile {
public:
    FakeFile(FakeDisk& disk, const std::string& name) : MemoryFile(name), disk_(disk) {}

    void append(std::string_view bytes) override {
        if (disk_.before_each_write) disk_.before_each_write();
        // Some file systems only find out at the flush.
        if (!disk_.is_full || disk_.random.one_in(2)) return MemoryFile::append(bytes);
        MemoryFile::append(bytes.substr(0, disk_.random.below(bytes.size() + 1)));
        fail();
    }

    void sync() override {
        if (disk_.before_each_write) disk_.before_each_write();
        if (disk_.is_full && bytes().size() > flushed_.size()) fail();
        flushed_ = bytes();
    }

    [[nodiscard]] std::string after_power_cut() const {
        if (!bytes().starts_with(flushed_)) return disk_.random.one_in(2) ? flushed_ : bytes();
        return bytes().substr(0, flushed_.size() + disk_.random.below(bytes().size() - flushed_.size() + 1));
    }

private:
    [[noreturn]] void fail() const { throw StorageError(name() + ": No space left on device"); }

    FakeDisk& disk_;
    std::string flushed_;
};

}  // namespace

FakeMachine::Queue& FakeMachine::add_queue(bool is_disk) {
    queues_.emplace_back().is_disk = is_disk;
    return queues_.back();
}

Platform FakeMachine::platform() {
    const auto make_thread = [this]() -> Executor {
        return [this, &queue = add_queue(true)](Task task) {
            if (std::exchange(next_disk_task_throws, false)) throw std::bad_alloc();
            queue.tasks.push_back(std::move(task));
        };
    };
    const auto make_loop = [this] { return std::make_shared<FakeLoop>(*this, add_queue(false)); };
    return {make_loop, make_thread, make_thread, make_loop, [this] { return random_.next() | 1U; }};
}

bool FakeMachine::run_one() {
    std::vector<Queue*> ready;
    for (Queue& queue : queues_) {
        if (queue.alarm && queue.alarm_at <= now_) queue.tasks.push_back(std::exchange(queue.alarm, nullptr));
        if (!queue.tasks.empty() && !(queue.is_disk && disk_is_stalled)) ready.push_back(&queue);
    }
    if (ready.empty()) return false;
    Queue& chosen = *random_.pick(ready);
    const Task task = std::move(chosen.tasks.front());
    chosen.tasks.pop_front();
    task();
    return true;
}

void FakeMachine::run_for(Duration time) {
    for (const Time end = now_ + time;;) {
        while ((time == Duration::zero() || now_ <= end) && run_one()) {
        }
        if (now_ >= end) return;
        now_ = end;
        for (const Queue& queue : queues_) {
            if (queue.alarm) now_ = std::min(now_, queue.alarm_at);
        }
    }
}

std::shared_ptr<File> FakeDisk::make_file(const std::string& file) {
    return std::make_shared<FakeFile>(*this, file);
}

std::shared_ptr<FakeDisk> FakeDisk::after_power_cut() {
    auto next = std::make_shared<FakeDisk>(random.next());
    for (const std::string& file : list()) {
        const std::shared_ptr<File> copy = next->create(file);
        copy->append(dynamic_cast<FakeFile&>(*open(file)).after_power_cut());
        copy->sync();
    }
    return next;
}

std::shared_ptr<FakeClient> FakeClient::connect(Lobby& lobby, std::uint64_t seed, Encoding encoding) {
    auto client = std::make_shared<FakeClient>(lobby, seed, encoding);
    client->session_ = lobby.connect(client, encoding);
    lobby.greet(*client->session_);
    return client;
}

std::uint32_t FakeClient::send(std::string_view json) {
    return send(request_from(json));
}

std::uint32_t FakeClient::send(pb::Request request) {
    request.set_id(++last_id_);
    if (encoding_ == Encoding::delimited) {
        unsent_ += delimit(request);
    } else {
        unsent_messages_.push_back(encoding_ == Encoding::json ? to_json(request)
                                                               : request.SerializeAsString());
    }
    deliver();
    return last_id_;
}

void FakeClient::send_bytes(std::string_view bytes) {
    if (encoding_ == Encoding::delimited) {
        unsent_ += bytes;
    } else {
        unsent_messages_.emplace_back(bytes);
    }
    deliver();
}

void FakeClient::with_session(const std::function<void(Session&)>& work) {
    loop_->post([self = shared_from_this(), work, loop = loop_] {
        if (loop != self->loop_) return self->with_session(work);
        if (const std::shared_ptr<Session> session = self->session_) work(*session);
    });
}

void FakeClient::read() {
    insist(!std::exchange(read_is_pending_, true), "two reads at once");
    deliver();
}

void FakeClient::deliver() {
    if (!read_is_pending_ || (unsent_.empty() && unsent_messages_.empty()) || closing_) return;
    read_is_pending_ = false;
    if (!unsent_messages_.empty()) {
        with_session([this, message = unsent_messages_.front()](Session& session) {
            if (!closing_) session.receive_message(message, encoding_);
        });
        return unsent_messages_.pop_front();
    }
    const std::string piece = unsent_.substr(0, 1 + random_.below<std::size_t>(random_.one_in(3) ? 7 : 4000));
    unsent_.erase(0, piece.size());
    with_session([this, piece](Session& session) {
        if (!closing_) session.receive_bytes(piece);
    });
}

void FakeClient::decode(std::string_view bytes) {
    const auto parse = [&](std::string_view whole) {
        pb::Response& response = received.emplace_back();
        insist(encoding_ == Encoding::json
                   ? from_json(whole, response).empty()
                   : response.ParseFromArray(whole.data(), static_cast<int>(whole.size())),
               "a response is malformed");
    };
    if (encoding_ != Encoding::delimited) return parse(bytes);
    const std::size_t cut = random_.below(bytes.size());
    for (const std::string_view piece : {bytes.substr(0, cut), bytes.substr(cut)}) {
        decoder_.feed(piece);
        while (const auto whole = decoder_.next()) parse(*whole);
    }
}

void FakeClient::flush() {
    while (session_ && !stalled_ && !session_->outbox().empty()) {
        const Encoded message = session_->outbox().pop();
        session_->wrote(message.bytes->size());
        session_->outbox().note_written();
        if (on_message) on_message();
        decode(*message.bytes);
    }
    if (closing_ && !stalled_) disconnect();
}

void FakeClient::read_a_little() {
    with_session([](Session& session) { session.wrote(1); });
}

void FakeClient::set_stalled(bool stalled) {
    stalled_ = stalled;
    if (stalled) return;
    with_session([this](Session& session) {
        flush();
        if (!closing_) session.wake();
    });
}

void FakeClient::close(CloseCause /*cause*/) {
    closing_ = true;
    flush();
}

void FakeClient::disconnect() {
    with_session([](Session& session) { session.closed(); });
}

void FakeClient::abort() {
    closed_ = true;
    session_.reset();
}

std::size_t FakeClient::queued_weight() const {
    return session_ ? session_->outbox().weight() : 0;
}

FakeServer::FakeServer(Lobby::Setup setup, const MatchOptions& options, std::uint64_t seed,
                       std::unique_ptr<Playback> playback, const RecordingPlan& record)
    : machine(seed), lobby(std::move(setup), machine.platform()) {
    const MatchFactory& factory = lobby.factory();
    lobby.open(playback ? factory.replay(options, std::move(playback))
                        : factory.open(options, factory.starting_point(), true,
                                       MatchFactory::Resume::with_these_options, record));
    settle();
}

FakeServer::~FakeServer() {  // NOLINT(bugprone-exception-escape): a server that cannot stop ends the test.
    if (std::uncaught_exceptions() == 0) shut_down();
}

Ending FakeServer::shut_down() {
    if (ending_) return *ending_;
    machine.disk_is_stalled = false;
    lobby.shut_down([this](Ending ending) { ending_ = ending; });
    // The server waits 3 s for a client's request to finish, and then 2 s for the client to read the goodbye.
    // It checks twice a second, so each wait can take half a second more.
    machine.run_for(std::chrono::milliseconds(6100));
    insist(ending_.has_value() && lobby.metrics().clients == 0, "the server did not shut down");
    return ending_.value();
}

std::shared_ptr<FakeClient> FakeServer::join(const std::string& token, const std::string& match,
                                             Encoding encoding) {
    std::shared_ptr<FakeClient> client = FakeClient::connect(lobby, 1, encoding);
    insist(call(*client,
                fmt::format(R"({{"hello": {{"protocol": 1, "token": "{}", "match": "{}"}}}})", token, match))
               .has_welcome(),
           "no welcome");
    return client;
}

pb::Response FakeServer::call(FakeClient& client, std::string_view json) {
    const std::uint32_t id = client.send(json);
    settle();
    const auto found = std::ranges::find(client.received, id, &pb::Response::id);
    insist(found != client.received.end(), fmt::format("no answer to {}", json));
    pb::Response answer = std::move(*found);
    client.received.erase(found);
    return answer;
}

}  // namespace aurasim::test

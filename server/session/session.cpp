#include "server/session/session.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/runtime/log.hpp"
#include "server/session/hello.hpp"

namespace aurasim {
namespace {

/// How long one session may keep its loop to itself.
constexpr Duration longest_turn = std::chrono::milliseconds(2);

constexpr std::size_t most_awaited_commands = 4096;

}  // namespace

Session::Session(SessionHost& host, std::shared_ptr<Transport> transport, Encoding encoding,
                 std::uint64_t number)
    : host_(host),
      transport_(std::move(transport)),
      loop_(host.loop()),
      number_(number),
      reader_(host.limits().message_bytes),
      writer_(encoding, host.limits().queued_bytes),
      timeouts_(host.limits(), loop_->now()) {}

void Session::receive_bytes(std::string_view bytes) {
    host_.metrics().bytes_received += bytes.size();
    reader_.add_bytes(bytes);
    after_input();
}

void Session::receive_message(std::string_view message, Encoding encoding) {
    host_.metrics().bytes_received += message.size();
    writer_.set_encoding(encoding);
    reader_.add_message(message, encoding);
    after_input();
}

void Session::receive_oversized() {
    reader_.add_oversized();
    after_input();
}

void Session::end_of_input() {
    reader_.end_input();
    after_input();
}

void Session::after_input() {
    reading_ = false;
    if (state_ == State::awaiting_hello && !reader_.empty()) return take_hello();
    pump();
}

void Session::take_hello() {
    const pb::Request request = reader_.pop();
    const std::variant<Admission, Drop> outcome = check_hello(request, host_);
    if (const Drop* refusal = std::get_if<Drop>(&outcome)) return drop(*refusal);
    const auto& [grant, match] = std::get<Admission>(outcome);

    auto self = shared_from_this();
    host_.release_session(number_);
    match_ = match;
    loop_ = match->loop();
    transport_->move_to(loop_);
    // From this post on, another thread may run the session, so no member is touched here.
    match->loop()->post(
        [self = std::move(self), id = request.id(), role = grant] { self->join_match(id, role); });
}

void Session::join_match(std::uint32_t hello_id, const Grant& grant) {
    state_ = State::open;
    timeouts_.note_request(loop_->now());
    throttle_.emplace(*match_, grant, host_.limits(), host_.metrics());
    handler_.emplace(host_, *match_, grant, writer_, [this](std::uint32_t id) { return answer_later(id); });
    if (!match_->join(shared_from_this())) {
        writer_.answer(hello_id, error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing"));
        transport_->flush();
        return closed();
    }
    log::debug(fmt::format("{} joined the match {}", transport_->peer(), match_->name()));
    writer_.answer(hello_id, welcome_response(*match_, grant));
    pump();
}

void Session::pump() {
    if (state_ == State::open) {
        match_->give_way_to_ticks();
        const Tick tick_before = match_->world().tick();
        const Time stop = loop_->now() + longest_turn;
        while (state_ == State::open && work_once()) {
            if (loop_->now() < stop) continue;
            pump_soon();
            break;
        }
        if (match_->world().tick() != tick_before) match_->clients().flush();
    }
    if (state_ >= State::closing) return;
    flush();
    if (!reader_.empty()) return;
    const bool all_answered = answers_awaited_ == 0 && !is_stepping();
    if (reader_.fault() && all_answered) return drop(*reader_.fault());
    if (reader_.has_ended() && all_answered && !writer_.is_sending_snapshot()) return begin_closing();
    if (!reader_.fault() && !reader_.has_ended() && !std::exchange(reading_, true)) transport_->read();
}

bool Session::work_once() {
    if (writer_.room() == 0) return false;
    // Snapshots and frames go before requests. That is why the answer to a step follows its frames.
    if (!writer_.is_caught_up()) return writer_.catch_up(match_->world());
    return is_stepping() ? step_once() : take_request();
}

bool Session::take_request() {
    if (reader_.empty() || !match_->is_open()) return false;
    // A request waits for the answers before it. Only commands may overlap, so that they share a journal
    // flush.
    const bool is_command = reader_.front().has_command();
    const bool overlaps = awaiting_commands_ && is_command && answers_awaited_ < most_awaited_commands;
    if (answers_awaited_ != 0 && !overlaps) return false;

    const Time now = loop_->now();
    timeouts_.note_request(now);
    if (!throttle_->admit(reader_.front(), now)) {
        match_->wake_soon(shared_from_this());
        return false;
    }
    awaiting_commands_ = is_command;
    handler_->handle(reader_.pop());
    return true;
}

bool Session::step_once() {
    if (handler_->finish_step()) return true;
    if (match_->commands().is_waiting_for_disk()) {
        match_->wake_soon(shared_from_this());
        return false;
    }
    timeouts_.note_request(loop_->now());
    handler_->play_step_tick();
    return true;
}

void Session::pump_soon() {
    if (std::exchange(pump_is_posted_, true)) return;
    loop_->post([self = shared_from_this()] {
        self->pump_is_posted_ = false;
        self->pump();
    });
}

Reply Session::answer_later(std::uint32_t request_id) {
    ++answers_awaited_;
    return [self = shared_from_this(), request_id](pb::Response response) {
        --self->answers_awaited_;
        self->writer_.answer(request_id, std::move(response));
        self->pump_soon();
    };
}

void Session::on_tick() {
    if (writer_.subscription() == nullptr || state_ != State::open) return;
    writer_.on_tick(match_->world());
    if (writer_.subscription()->viewed_units() > limits::viewed_units) {
        return drop({DropReason::view_too_wide, pb::ERROR_CODE_LIMIT,
                     fmt::format("more than {} units have entered the subscription; narrow its filter",
                                 limits::viewed_units)});
    }
    writer_.send_ready_frame(match_->world());
}

void Session::on_world_replaced() {
    if (writer_.subscription() == nullptr) return;
    writer_.subscription()->begin_later(pb::Snapshot::CAUSE_WORLD_REPLACED);
    pump_soon();
}

void Session::on_status(const pb::MatchStatus& status) {
    if (writer_.subscription() == nullptr || !writer_.subscription()->wants_status()) return;
    if (writer_.room() != 0) writer_.send(status_response(status));
}

void Session::flush() {
    if (state_ >= State::closing || !writer_.has_output()) return;
    transport_->flush();
    // If all was written, work that waited for room can go on. If not, the transport calls pump() later.
    const bool has_work = is_stepping() || !reader_.empty() || !writer_.is_caught_up();
    if (has_work && !writer_.has_output()) pump_soon();
}

void Session::wrote(std::size_t bytes) {
    host_.metrics().bytes_sent += bytes;
    timeouts_.note_write();
}

void Session::check_timeouts(Time now) {
    if (state_ == State::closing) {
        if (timeouts_.closing_is_overdue(now)) closed();
    } else if (auto cause =
                   timeouts_.check(now, writer_, state_ == State::awaiting_hello, answers_awaited_ != 0)) {
        drop(*cause);
    }
}

void Session::drop(const Drop& cause) {
    if (state_ >= State::closing) return;
    // The text of a malformed message could hold a token, so it goes to its sender and not to the log.
    host_.metrics().count_drop(
        cause.reason, transport_->peer(),
        cause.reason == DropReason::malformed ? "a message is malformed" : cause.message);
    if (cause.reason == DropReason::too_slow) writer_.outbox().clear();
    writer_.answer(cause.request_id, error_response(cause.code, cause.message));
    begin_closing();
}

void Session::say_goodbye(const std::string& reason) {
    if (state_ >= State::closing) return;
    while (match_ && writer_.send_ready_frame(match_->world())) {
    }
    pb::Response response;
    response.mutable_goodbye()->set_reason(reason);
    writer_.send(response);
    begin_closing();
}

void Session::begin_closing() {
    state_ = State::closing;
    timeouts_.begin_closing(loop_->now());
    writer_.close();
    reader_.clear();
    transport_->close();
}

void Session::closed() {
    if (state_ == State::closed) return;
    state_ = State::closed;
    writer_.close();
    writer_.outbox().clear();
    std::exchange(transport_, nullptr)->abort();
    --host_.metrics().clients;
    // Posted, since the caller may be in the middle of a loop over the roster.
    loop_->post([self = shared_from_this()] {
        self->match_ ? self->match_->leave(self->number_) : self->host_.release_session(self->number_);
    });
}

}  // namespace aurasim

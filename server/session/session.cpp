#include "server/session/session.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

constexpr std::size_t most_awaited_commands = 4096;

CloseCause close_cause(DropReason reason) {
    switch (reason) {
        case DropReason::malformed: return CloseCause::malformed;
        case DropReason::oversized: return CloseCause::too_large;
        case DropReason::too_many_connections:
        case DropReason::over_memory: return CloseCause::overloaded;
        case DropReason::match_stopped:
        case DropReason::internal_error: return CloseCause::server_error;
        default: return CloseCause::refused;
    }
}

}  // namespace

Session::Session(SessionHost& host, std::shared_ptr<Transport> transport, Encoding encoding,
                 std::uint64_t number)
    : host_(host),
      transport_(std::move(transport)),
      loop_(host.loop()),
      number_(number),
      reader_(longest_message(host.limits(), pb::ACCESS_UNSPECIFIED)),
      writer_(encoding, host.limits().queued_bytes),
      timeouts_(host.limits(), loop_->now()) {}

void Session::receive_bytes(std::string_view bytes) {
    host_.metrics().bytes_received += bytes.size();
    reader_.add_bytes(bytes);
    after_input();
}

void Session::receive_message(std::string message, Encoding encoding) {
    host_.metrics().bytes_received += message.size();
    reader_.add_message(std::move(message), encoding);
    after_input();
}

void Session::receive_request(std::shared_ptr<const pb::Request> request, Encoding encoding) {
    reader_.add_request(std::move(request), encoding);
    after_input();
}

void Session::receive_part(std::size_t bytes_so_far) {
    reader_.note_partial_message(bytes_so_far);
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
    if (state_ == State::awaiting_hello && next_request() != nullptr) return take_hello();
    wake();
    if (state_ == State::open && is_stepping()) await_input();
}

const pb::Request* Session::next_request() {
    const pb::Request* request = reader_.peek();
    if (const std::optional<Encoding> encoding = reader_.encoding()) writer_.set_encoding(*encoding);
    return request;
}

void Session::take_hello() {
    const std::uint32_t id = reader_.peek()->id();
    const std::variant<Admission, Drop> outcome = check_hello(*reader_.pop(), host_);
    if (const Drop* refusal = std::get_if<Drop>(&outcome)) return drop(*refusal);
    const auto& [credential, match] = std::get<Admission>(outcome);

    auto self = shared_from_this();
    host_.release_session(number_);
    credential_ = credential;
    match_ = match;
    loop_ = match->loop();
    transport_->move_to(loop_);
    // From this post on, another thread may run the session, so no member is touched here.
    match->loop()->post([self = std::move(self), id] { self->join_match(id); });
}

void Session::join_match(std::uint32_t hello_id) {
    const Grant& grant = credential_.grant;
    const ServerLimits& limits = host_.limits();
    state_ = State::open;
    timeouts_.note_request(loop_->now());
    reader_.set_max_message_bytes(longest_message(limits, grant.access));
    if (viewer_of(grant, limits)) writer_.hide_unit_counts();
    const MatchOptions& options = match_->options();
    handler_.emplace(host_, *match_,
                     Caller{static_cast<const Sender&>(credential_), options.key(), weak_from_this(),
                            std::make_shared<std::shared_ptr<const Save>>(options.checkpoint)},
                     writer_, [this] { return wait(); });
    if (std::optional<pb::Response> refusal = match_->join(shared_from_this())) {
        // No roster holds it, so nothing would time out a slow close.
        writer_.answer(hello_id, std::move(*refusal));
        transport_->flush();
        return closed();
    }
    log::debug(fmt::format("{} joined the match {}", transport_->peer(), match_->name()));
    writer_.answer(hello_id, welcome_response(*match_, grant, limits));
    wake();
}

bool Session::check_token() {
    if (credential_.still_holds(host_)) return true;
    drop({DropReason::unauthenticated, pb::ERROR_CODE_UNAUTHENTICATED,
          "the token was withdrawn, or now has another role"});
    return false;
}

void Session::wake() {
    if (state_ == State::open) return match_->give_turn(shared_from_this());
    if (state_ == State::awaiting_hello) await_input();
}

void Session::take_turn(Time stop) {
    if (state_ != State::open || !check_token()) return;
    bool may_have_more = work_once();
    while (may_have_more && loop_->now() < stop) may_have_more = work_once();
    if (state_ != State::open) return;

    const bool had_output = writer_.has_output();
    transport_->flush();
    // If all was written, work that waited for room can go on. If not, the transport calls wake() later.
    const bool has_work = is_stepping() || !reader_.is_drained() || !writer_.is_caught_up();
    if (has_work && (may_have_more || (had_output && !writer_.has_output()))) wake();
    await_input();
}

void Session::await_input() {
    if (reader_.is_drained() && is_idle()) {
        if (const std::optional<Drop>& fault = reader_.fault()) return drop(*fault);
        if (reader_.has_ended() && writer_.is_caught_up()) return begin_closing(CloseCause::finished);
    }
    // Reading ahead shows that the client of a long step has gone. At other times it would lose the last
    // requests of a client that does not wait for its answers.
    const bool wants_input = reader_.is_drained() || is_stepping();
    if (wants_input && reader_.can_take_more() && !std::exchange(reading_, true)) transport_->read();
}

bool Session::work_once() {
    if (state_ != State::open || writer_.room() == 0) return false;
    if (writer_.is_caught_up()) return is_stepping() ? step_once() : take_request();
    // Snapshots and frames go before requests. That is why the answer to a step follows its frames. But a
    // client may never catch up, so a request waits only for the ticks that were played before it came.
    if (!is_stepping() && !reader_.is_drained()) {
        if (!request_follows_) request_follows_ = match_->feed().next_tick();
        if (writer_.subscription()->has_sent_until(*request_follows_) && take_request()) return true;
    }
    return writer_.catch_up(match_->world());
}

bool Session::take_request() {
    // A request waits for the answers before it. Only commands may overlap, so that they share a journal
    // flush.
    const bool can_overlap = awaiting_commands_ && answers_awaited_ < most_awaited_commands;
    if (!match_->is_open() || (answers_awaited_ != 0 && !can_overlap)) return false;
    const pb::Request* request = next_request();
    if (request == nullptr || (answers_awaited_ != 0 && !request->has_command())) return false;

    const Time now = loop_->now();
    timeouts_.note_request(now);
    // A batch counts as one request, and one more for each hundred commands.
    const std::size_t commands = std::min(count_commands(request->batch()), limits::player_batch_commands);
    if (!credential_.account->take_requests(
            now, 1 + static_cast<double>(commands) / limits::commands_per_request)) {
        if (!std::exchange(throttled_, true)) ++host_.metrics().throttled;
        match_->wake_soon(shared_from_this());
        return false;
    }
    throttled_ = false;
    request_follows_.reset();
    ++host_.metrics().requests;
    awaiting_commands_ = request->has_command();
    handler_->handle(*reader_.pop());
    return true;
}

bool Session::step_once() {
    if (handler_->finish_step()) return true;
    if (match_->commands().is_waiting_for_disk()) {
        match_->wake_soon(shared_from_this());
        return false;
    }
    // A tick is far cheaper than its frames. A step that did not wait for their encoding would leave good
    // readers behind.
    if (match_->clients().any_of(&MatchClient::has_frames_to_encode)) {
        match_->give_turn(shared_from_this(), TurnQueue::Position::last);
        return false;
    }
    // A client whose input has ended may be gone, or may only wait for its answers. Only a write tells which.
    if (reader_.has_ended() && timeouts_.is_time_to_probe(loop_->now()))
        writer_.send(status_response(match_->status()));
    handler_->play_step_tick();
    return true;
}

Task Session::wait() {
    ++answers_awaited_;
    return [self = shared_from_this()] {
        --self->answers_awaited_;
        self->wake();
        if (self->goodbye_ && self->is_idle()) self->send_goodbye();
    };
}

void Session::on_tick() {
    if (writer_.subscription() == nullptr || !check_token()) return;
    writer_.on_tick(match_->world());
    if (writer_.subscription()->viewed_units() > limits::viewed_units) {
        return drop({DropReason::view_too_wide, pb::ERROR_CODE_LIMIT,
                     fmt::format("more than {} units have entered the subscription; narrow its filter",
                                 limits::viewed_units)});
    }
    wake();
}

void Session::on_tick_missed() {
    if (writer_.subscription() == nullptr) return;
    writer_.subscription()->begin_later(pb::Snapshot::CAUSE_FELL_BEHIND);
    wake();
}

void Session::on_world_replaced() {
    if (writer_.subscription() == nullptr) return;
    writer_.subscription()->begin_later(pb::Snapshot::CAUSE_WORLD_REPLACED);
    wake();
}

void Session::on_status(const pb::MatchStatus& status) {
    if (writer_.subscription() == nullptr || !writer_.subscription()->wants_status()) return;
    writer_.send_status(status);
    wake();
}

void Session::wrote(std::size_t bytes) {
    host_.metrics().bytes_sent += bytes;
    timeouts_.note_write();
}

void Session::check_timeouts(Time now) {
    if (state_ == State::closing && timeouts_.closing_is_overdue(now)) closed();
    if (state_ >= State::closing || (state_ == State::open && !check_token())) return;
    if (goodbye_ && now >= goodbye_->deadline) return send_goodbye();
    if (!is_idle()) timeouts_.note_busy(now);
    if (const auto cause = timeouts_.check(now, writer_, state_ == State::awaiting_hello)) drop(*cause);
}

void Session::drop(const Drop& cause) {
    if (state_ >= State::closing) return;
    // The text of a malformed message could hold a token, so it goes to its sender and not to the log.
    host_.metrics().count_drop(
        cause.reason, transport_->peer(),
        cause.reason == DropReason::malformed ? "a message is malformed" : cause.message);
    const bool frees_memory = cause.reason == DropReason::over_memory;
    if (frees_memory || cause.reason == DropReason::too_slow) writer_.outbox().clear();
    writer_.answer(cause.request_id, error_response(cause.code, cause.message));
    begin_closing(close_cause(cause.reason));
    // The reason cannot pass a large message that is half written, and that message holds the memory.
    if (frees_memory && writer_.outbox().weight() > limits::mebibyte) closed();
}

void Session::say_goodbye(const std::string& reason) {
    // A request that is being carried out, such as a save, gets a while to be answered first.
    goodbye_ = {reason, loop_->now() + std::chrono::seconds(3)};
    if (is_idle()) send_goodbye();
}

void Session::send_goodbye() {
    if (state_ >= State::closing || !goodbye_) return;
    if (match_) writer_.send_ready_frames(match_->world());
    pb::Response response;
    response.mutable_goodbye()->set_reason(goodbye_->reason);
    writer_.send(std::move(response));
    begin_closing(CloseCause::going_away);
}

void Session::begin_closing(CloseCause cause) {
    state_ = State::closing;
    timeouts_.begin_closing(loop_->now());
    writer_.close();
    transport_->close(cause);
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

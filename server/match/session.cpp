#include "server/match/session.hpp"

#include <fmt/format.h>

#include "server/match/lobby.hpp"
#include "server/match/log.hpp"
#include "server/match/match.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

using std::chrono::milliseconds;

/// How long one session may keep its loop to itself.
constexpr Duration slice = milliseconds(2);

/// How long a closing connection may take to read its last words.
constexpr Duration linger = milliseconds(2000);

constexpr std::size_t most_awaited_commands = 4096;

}  // namespace

Session::Session(Lobby& lobby, std::shared_ptr<Transport> transport, Encoding encoding, std::uint64_t number)
    : lobby_(lobby),
      transport_(std::move(transport)),
      loop_(lobby.loop()),
      number_(number),
      encoding_(encoding),
      decoder_(lobby.limits().message_bytes),
      last_request_(loop_->now()),
      last_progress_(last_request_) {}

Session::~Session() = default;

void Session::receive_bytes(std::string_view bytes) {
    lobby_.metrics().bytes_received += bytes.size();
    decoder_.feed(bytes);
    try {
        for (auto message = decoder_.next(); message && !fault_; message = decoder_.next()) {
            if (inbox_.emplace_back().ParseFromArray(message->data(), static_cast<int>(message->size()))) {
                continue;
            }
            inbox_.pop_back();
            fault_ = {DropReason::malformed,
                      "a message is malformed: it is no aurasim.v1.Request after its length as a varint"};
        }
    } catch (const InputError& error) {
        if (!fault_) fault_ = {DropReason::oversized, error.what()};
    }
    after_input();
}

void Session::receive_message(std::string_view message, Encoding encoding) {
    lobby_.metrics().bytes_received += message.size();
    encoding_ = encoding;
    pb::Request& request = inbox_.emplace_back();
    std::string cause;
    if (encoding == Encoding::json) {
        cause = from_json(message, request);
    } else if (!request.ParseFromArray(message.data(), static_cast<int>(message.size()))) {
        cause = "it is no aurasim.v1.Request";
    }
    if (!cause.empty()) {
        inbox_.pop_back();
        fault_ = {DropReason::malformed, "a message is malformed: " + cause};
    }
    after_input();
}

void Session::receive_oversized() {
    fault_ = {DropReason::oversized, fmt::format("a message is too large: it is past the limit of {} bytes",
                                                 lobby_.limits().message_bytes)};
    after_input();
}

void Session::end_of_input() {
    input_ended_ = true;
    if (decoder_.has_partial_message()) {
        fault_ = {DropReason::malformed, "a message is malformed: the connection ended within it"};
    }
    after_input();
}

void Session::after_input() {
    reading_ = false;
    if (state_ == State::greeting && !inbox_.empty()) return greet();
    pump();
}

void Session::greet() {
    const pb::Request request = std::move(inbox_.front());
    inbox_.pop_front();
    const pb::Hello& hello = request.hello();
    if (!request.has_hello()) {
        return drop(DropReason::protocol, pb::ERROR_CODE_PROTOCOL, "the first request must be hello",
                    request.id());
    }
    if (hello.protocol() != protocol_version) {
        return drop(DropReason::protocol, pb::ERROR_CODE_PROTOCOL,
                    fmt::format("this server speaks protocol {}, not {}", protocol_version, hello.protocol()),
                    request.id());
    }
    const std::optional<Grant> grant = lobby_.tokens().check(hello.token());
    if (!grant) {
        return drop(DropReason::unauthenticated, pb::ERROR_CODE_UNAUTHENTICATED,
                    hello.token().empty() ? "this server needs a token" : "the token is unknown",
                    request.id());
    }
    match_ = lobby_.find(hello.match());
    if (!match_) {
        return drop(DropReason::no_such_match, pb::ERROR_CODE_NOT_FOUND,
                    fmt::format("there is no match {}", quote(hello.match())), request.id());
    }

    grant_ = *grant;
    auto self = shared_from_this();
    lobby_.roster().remove(number_);
    loop_ = match_->loop();
    transport_->move_to(loop_);
    const std::shared_ptr<Loop> next_loop = loop_;
    next_loop->post([self = std::move(self), id = request.id()] { self->enter(id); });
}

void Session::enter(std::uint32_t hello_id) {
    state_ = State::open;
    last_request_ = loop_->now();
    rate_ = RateLimit(
        grant_.access == pb::ACCESS_ADMIN ? lobby_.limits().admin_request_rate : lobby_.limits().request_rate,
        last_request_);
    if (!match_->join(shared_from_this())) {
        answer(hello_id, error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing"));
        transport_->flush();
        return closed();
    }
    log::debug(fmt::format("{} joined the match {}", transport_->peer(), match_->name()));
    pb::Response response;
    pb::Welcome& welcome = *response.mutable_welcome();
    welcome.set_protocol(protocol_version);
    welcome.set_tick(match_->world().tick());
    welcome.set_frametime_ms(frametime_ms);
    welcome.set_match(match_->name());
    welcome.set_access(grant_.access);
    welcome.set_player(grant_.player);
    welcome.set_epoch(match_->feed().epoch());
    answer(hello_id, std::move(response));
    pump();
}

void Session::pump() {
    if (state_ == State::open) {
        match_->give_way_to_ticks();
        const Tick tick_before = match_->world().tick();
        const Time stop = loop_->now() + slice;
        while (state_ == State::open && work_once()) {
            if (loop_->now() < stop) continue;
            pump_soon();
            break;
        }
        if (match_->world().tick() != tick_before) match_->flush_sessions();
    }
    if (state_ >= State::closing) return;
    flush();
    if (!inbox_.empty()) return;
    const bool all_answered = answers_awaited_ == 0 && !stepping_;
    if (fault_ && all_answered) return drop(fault_->reason, pb::ERROR_CODE_MALFORMED, fault_->message);
    if (input_ended_ && all_answered && !(subscription_ && subscription_->is_sending_snapshot())) {
        return begin_closing({});
    }
    if (!fault_ && !input_ended_ && !std::exchange(reading_, true)) transport_->read();
}

bool Session::work_once() {
    if (room() == 0) return false;
    // What the subscription owes goes first: that is why a step's answer follows its frames.
    if (subscription_ && !subscription_->is_caught_up()) return send_subscribed();
    return stepping_ ? step_once() : take_request();
}

bool Session::send_subscribed() {
    // Pieces of a snapshot are made as they are read, not megabytes ahead.
    constexpr std::size_t pieces_ahead = 256 * limits::kibibyte;
    if (subscription_->is_sending_snapshot() && outbox_.weight() > pieces_ahead) return false;
    std::optional<Encoded> message = subscription_->next(match_->world(), encoding_);
    if (message) outbox_.push(std::move(*message));
    return message.has_value();
}

bool Session::take_request() {
    if (inbox_.empty() || !match_->is_open()) return false;
    const pb::Request& request = inbox_.front();
    const std::string forbidden = forbids(grant_, request);
    const bool overlaps =
        awaiting_commands_ && request.has_command() && answers_awaited_ < most_awaited_commands;
    if (answers_awaited_ != 0 && !overlaps) return false;

    last_request_ = loop_->now();
    const double scanning = grant_.access == pb::ACCESS_ADMIN ? 0 : cost_of(request) - 1;
    if (!rate_.allows(last_request_) || (scanning > 0 && !match_->scan_rate().allows(last_request_))) {
        if (!std::exchange(throttled_, true)) ++lobby_.metrics().throttled;
        match_->wake_soon(shared_from_this());
        return false;
    }
    throttled_ = false;
    rate_.spend(cost_of(request));
    match_->scan_rate().spend(scanning);
    ++lobby_.metrics().requests;
    awaiting_commands_ = request.has_command();
    const pb::Request taken = std::move(inbox_.front());
    inbox_.pop_front();
    if (forbidden.empty()) {
        handle(taken);
    } else {
        answer(taken.id(), error_response(pb::ERROR_CODE_FORBIDDEN, forbidden));
    }
    return true;
}

bool Session::step_once() {
    if (stepping_->left == 0 || match_->at_end() || !match_->is_open() || !match_->takes_steps()) {
        match_->submit(std::nullopt, grant_, answer_later(stepping_->request_id));
        stepping_.reset();
        return true;
    }
    if (match_->is_waiting_for_disk()) {
        match_->wake_soon(shared_from_this());
        return false;
    }
    --stepping_->left;
    last_request_ = loop_->now();
    match_->play_tick();
    return true;
}

void Session::pump_soon() {
    if (std::exchange(pump_is_posted_, true)) return;
    loop_->post([self = shared_from_this()] {
        self->pump_is_posted_ = false;
        self->pump();
    });
}

std::size_t Session::room() const {
    return lobby_.limits().queued_bytes - std::min(lobby_.limits().queued_bytes, outbox_.weight());
}

void Session::send(const pb::Response& response) {
    if (state_ < State::closing) outbox_.push(Encoded::from(response, encoding_));
}

void Session::answer(std::uint32_t request_id, pb::Response response) {
    response.set_id(request_id);
    send(response);
}

Reply Session::answer_later(std::uint32_t request_id) {
    ++answers_awaited_;
    return [self = shared_from_this(), request_id](pb::Response response) {
        --self->answers_awaited_;
        self->answer(request_id, std::move(response));
        self->pump_soon();
    };
}

void Session::on_tick() {
    if (!subscription_ || state_ != State::open) return;
    subscription_->on_tick(match_->world(), encoding_, room());
    if (subscription_->viewed_units() > limits::viewed_units) {
        return drop(DropReason::view_too_wide, pb::ERROR_CODE_LIMIT,
                    fmt::format("more than {} units have entered the subscription; narrow its filter",
                                limits::viewed_units));
    }
    if (room() != 0 && subscription_->has_frame_ready()) send_subscribed();
}

void Session::on_world_replaced() {
    if (!subscription_) return;
    subscription_->begin_later(pb::Snapshot::CAUSE_WORLD_REPLACED);
    pump_soon();
}

void Session::on_status(const pb::MatchStatus& status) {
    if (subscription_ && subscription_->wants_status() && room() != 0) send(status_response(status));
}

void Session::flush() {
    if (state_ >= State::closing || outbox_.empty()) return;
    transport_->flush();
    // What was held back for lack of room can go on; otherwise the transport calls when it has written.
    const bool has_work = stepping_ || !inbox_.empty() || (subscription_ && !subscription_->is_caught_up());
    if (has_work && outbox_.empty()) pump_soon();
}

void Session::wrote(std::size_t bytes) {
    lobby_.metrics().bytes_sent += bytes;
    has_written_ = true;
}

std::size_t Session::view_work() const {
    return subscription_ ? subscription_->work(match_->world()) : 0;
}

void Session::check_timeouts(Time now) {
    const ServerLimits& limit = lobby_.limits();
    if (state_ == State::closing) {
        if (now - last_progress_ > linger) closed();
        return;
    }
    if (std::exchange(has_written_, false) || outbox_.empty()) last_progress_ = now;
    const double quiet_s = in_seconds(now - last_request_);
    if (state_ == State::greeting && quiet_s > limit.hello_seconds) {
        drop(DropReason::hello_timeout, pb::ERROR_CODE_TIMEOUT,
             fmt::format("no hello within {} s", limit.hello_seconds));
    } else if (in_seconds(now - last_progress_) > limit.stall_seconds) {
        drop(DropReason::too_slow, pb::ERROR_CODE_TIMEOUT,
             fmt::format("too slow: it has read nothing for {} s", limit.stall_seconds));
    } else if (subscription_ && subscription_->is_hopeless()) {
        drop(DropReason::too_slow, pb::ERROR_CODE_TIMEOUT,
             "too slow: the frames after its snapshot are gone before it has read it");
    } else if (!subscription_ && answers_awaited_ == 0 && outbox_.empty() && quiet_s > limit.idle_seconds) {
        drop(DropReason::idle, pb::ERROR_CODE_TIMEOUT,
             fmt::format("idle for {} s; send ping to stay", limit.idle_seconds));
    }
}

void Session::drop(DropReason reason, pb::ErrorCode code, const std::string& message,
                   std::uint32_t request_id) {
    if (state_ >= State::closing) return;
    // What a malformed message held goes back to its sender only: it could be a token.
    lobby_.metrics().count_drop(reason, transport_->peer(),
                                reason == DropReason::malformed ? "a message is malformed" : message);
    if (reason == DropReason::too_slow) outbox_.clear();
    pb::Response response = error_response(code, message);
    response.set_id(request_id);
    begin_closing(response);
}

void Session::say_goodbye(const std::string& reason) {
    if (state_ >= State::closing) return;
    while (subscription_ && room() != 0 && subscription_->has_frame_ready()) send_subscribed();
    pb::Response response;
    response.mutable_goodbye()->set_reason(reason);
    begin_closing(response);
}

void Session::begin_closing(const pb::Response& last_words) {
    if (last_words.kind_case() != pb::Response::KIND_NOT_SET) send(last_words);
    state_ = State::closing;
    last_progress_ = loop_->now();
    subscription_.reset();
    inbox_.clear();
    transport_->close();
}

void Session::closed() {
    if (state_ == State::closed) return;
    state_ = State::closed;
    subscription_.reset();
    outbox_.clear();
    std::exchange(transport_, nullptr)->abort();
    --lobby_.metrics().clients;
    // Later, since the roster may be being walked.
    loop_->post([self = shared_from_this()] {
        self->match_ ? self->match_->leave(self->number_) : self->lobby_.roster().remove(self->number_);
    });
}

}  // namespace aurasim

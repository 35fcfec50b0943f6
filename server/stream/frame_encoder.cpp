#include "server/stream/frame_encoder.hpp"

#include <google/protobuf/io/coded_stream.h>

#include "server/wire/events.hpp"
#include "server/wire/json/json_printer.hpp"
#include "server/wire/packed.hpp"

namespace aurasim {

pb::Response make_frame(const Ruleset& rules, Tick tick, std::span<const Event> events, bool packed) {
    pb::Response response;
    pb::Frame& frame = *response.mutable_frame();
    frame.set_tick(tick);
    if (packed) {
        if (!events.empty()) pack_events(rules, events, *frame.mutable_packed());
        return response;
    }
    for (const Event& happened : events) {
        pb::Event& message = *frame.add_events();
        to_proto(rules, happened, message);
        message.set_tick(tick);
    }
    return response;
}

namespace {

std::string varint(std::size_t number) {
    std::array<std::uint8_t, 10> bytes{};
    return {bytes.data(),
            google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(number, bytes.data())};
}

/// The bytes that turn an encoded Frame of that size into a Response like `model`.
std::string response_prefix(const pb::Response& model, std::size_t frame_size, Encoding encoding) {
    pb::Response id_alone;
    id_alone.set_id(model.id());
    const std::size_t frame_tag = static_cast<std::size_t>(model.kind_case()) << 3U | 2U;
    const std::string start = id_alone.SerializeAsString() + varint(frame_tag) + varint(frame_size);
    return encoding == Encoding::delimited ? varint(start.size() + frame_size) + start : start;
}

}  // namespace

bool FrameEncoder::advance() {
    if (!pending_.content) return true;
    const std::span<const Event> rest = std::span(pending_.content->events).subspan(events_done_);
    // Packing is fast enough to need no pieces.
    const std::size_t count = packed_ ? rest.size() : std::min(rest.size(), events_in_a_piece);
    const bool is_first = events_done_ == 0;
    const bool is_last = count == rest.size();
    pb::Response piece = make_piece(rest.first(count), is_last);
    events_done_ += count;
    if (is_first && is_last) {
        finish(Encoded::from(piece, encoding_));
    } else {
        add_piece(piece, is_first, is_last);
    }
    return !pending_.content;
}

pb::Response FrameEncoder::make_piece(std::span<const Event> events, bool is_last) const {
    pb::Response response = make_frame(*rules_, pending_.content->tick, events, packed_);
    if (is_last && pending_.tracks) *response.mutable_frame()->mutable_tracks() = *pending_.tracks;
    if (!pending_.request_id) return response;
    response.set_id(*pending_.request_id);
    response.set_allocated_view_change(response.release_frame());
    return response;
}

void FrameEncoder::add_piece(const pb::Response& piece, bool is_first, bool is_last) {
    if (encoding_ == Encoding::json) {
        // The pieces are joined within the list of events, which is the first list in each.
        const std::string text = to_json(piece);
        const std::size_t start = is_first ? 0 : text.find('[') + 1;
        const std::size_t end = is_last ? text.size() : text.rfind(']');
        bytes_.append(is_first ? "" : ",").append(text, start, end - start);
    } else {
        // Encoded messages that are joined parse as one.
        (piece.has_frame() ? piece.frame() : piece.view_change()).AppendToString(&bytes_);
    }
    pin_.resize(bytes_.size());
    if (bytes_.size() > limits::frame_bytes) return finish(std::nullopt);
    if (!is_last) return;
    if (encoding_ != Encoding::json) bytes_.insert(0, response_prefix(piece, bytes_.size(), encoding_));
    finish(Encoded::from_bytes(std::move(bytes_), encoding_));
}

void FrameEncoder::finish(std::optional<Encoded> frame) {
    frame_ = std::move(frame);
    pending_ = {};
    std::string().swap(bytes_);
    pin_.resize(0);
}

}  // namespace aurasim

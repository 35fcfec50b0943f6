#include "sim/formats/map/byte_reader.hpp"

#include <fmt/format.h>

#include <bit>

#include "sim/base/text.hpp"

namespace aurasim {

std::string_view ByteReader::bytes(std::size_t size) {
    field_offset_ = offset_;
    if (size > left()) {
        fail(fmt::format("cut short: the next field needs {}, and {} are left", counted(size, "byte"),
                         left()));
    }
    offset_ += size;
    return std::string_view(file_.bytes).substr(field_offset_, size);
}

std::uint16_t ByteReader::u16() {
    const std::uint8_t low = u8();
    return static_cast<std::uint16_t>(u8() << 8U | low);
}

std::uint32_t ByteReader::u32() {
    const std::string_view field = bytes(4);
    std::uint32_t value = 0;
    for (std::size_t index = 4; index-- > 0;) value = value << 8U | static_cast<std::uint8_t>(field[index]);
    return value;
}

float ByteReader::f32() {
    return std::bit_cast<float>(u32());
}

std::string_view ByteReader::text() {
    field_offset_ = offset_;
    const std::size_t end = file_.bytes.find('\0', offset_);
    if (end == std::string::npos) fail("cut short: a text has no end");
    const std::string_view value = bytes(end - offset_);
    ++offset_;
    return value;
}

void ByteReader::skip_texts(int count) {
    for (int index = 0; index < count; ++index) text();
}

std::size_t ByteReader::count(std::size_t record_bytes, std::string_view what) {
    const std::int32_t claimed = i32();
    const auto size = static_cast<std::size_t>(claimed);
    if (claimed < 0 || size > left() / record_bytes) {
        fail(fmt::format("cut short or corrupt: {} {} cannot fit in the {} left", claimed, what,
                         counted(left(), "byte")));
    }
    if (size > limits::map_records) {
        fail(fmt::format("{} {} are more than the limit of {}", size, what, limits::map_records));
    }
    return size;
}

void ByteReader::expect_signature(std::string_view signature) {
    if (bytes(signature.size()) != signature) {
        fail(fmt::format("corrupt: it does not start with {}", signature));
    }
}

int ByteReader::version(int oldest, int newest, std::optional<int> later) {
    const int found = i32();
    if ((found < oldest || found > newest) && found != later) {
        fail(fmt::format("version {} is not supported; aurasim reads versions {} to {}{}", found, oldest,
                         newest, later ? fmt::format(", and {}", *later) : ""));
    }
    return found;
}

void ByteReader::expect_end() {
    field_offset_ = offset_;
    if (left() != 0)
        fail(fmt::format("its layout is not the known one: it leaves {} unread", counted(left(), "byte")));
}

void ByteReader::warn_of_leftovers(Warnings& warnings) const {
    if (left() == 0) return;
    warnings.add(fmt::format("{}: offset {}: ignoring {} at the end", file_.name, offset_,
                             counted(left(), "stray byte")));
}

void ByteReader::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: offset {}: {}", file_.name, field_offset_, cause));
}

}  // namespace aurasim

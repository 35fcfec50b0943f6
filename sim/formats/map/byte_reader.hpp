#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/base/error.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

/// Reads a map member's little-endian fields. Whatever does not fit the bytes left is an InputError that
/// names the member and the offset.
class ByteReader {
public:
    explicit ByteReader(const SourceFile& file) : file_(file) {}

    std::string_view bytes(std::size_t size);
    void skip(std::size_t size) { bytes(size); }
    std::uint8_t u8() { return static_cast<std::uint8_t>(bytes(1)[0]); }
    std::uint16_t u16();
    std::uint32_t u32();
    std::int32_t i32() { return static_cast<std::int32_t>(u32()); }
    float f32();
    Rawcode id() { return Rawcode::from_bytes(bytes(4)); }
    std::string_view text();
    void skip_texts(int count);

    /// The length of a list whose records take at least `record_bytes` each.
    std::size_t count(std::size_t record_bytes, std::string_view what);
    void skip_list(std::size_t record_bytes, std::string_view what) {
        skip(count(record_bytes, what) * record_bytes);
    }

    void expect_signature(std::string_view signature);

    /// Reads a version number, and refuses it unless it is in the range or is `later`.
    int version(int oldest, int newest, std::optional<int> later = {});

    [[nodiscard]] std::size_t left() const { return file_.bytes.size() - offset_; }
    void expect_end();
    void warn_of_leftovers(Warnings& warnings) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    const SourceFile& file_;
    std::size_t offset_ = 0;
    std::size_t field_offset_ = 0;
};

}  // namespace aurasim

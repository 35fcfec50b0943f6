#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace aurasim {

/// Counts some memory that is held for clients, for as long as it lives. It is a member of the object that
/// holds the memory, so a frame that a thousand clients share is counted once. ServerLimits::pinned_bytes
/// bounds the total.
class Pin {
public:
    explicit Pin(std::size_t bytes = 0) { resize(bytes); }
    Pin(Pin&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}
    Pin& operator=(Pin&& other) noexcept {
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Pin() { resize(0); }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    void resize(std::size_t bytes) {
        if (bytes != bytes_) counter() += bytes - bytes_;
        bytes_ = bytes;
    }

    /// For the whole process.
    static std::size_t total() { return counter(); }

private:
    static std::atomic<std::size_t>& counter() {
        static std::atomic<std::size_t> bytes = 0;
        return bytes;
    }

    std::size_t bytes_ = 0;
};

}  // namespace aurasim

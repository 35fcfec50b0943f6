#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/limits.hpp"

namespace aurasim {

/// Input that cannot be used. The message names the file, the place and the cause.
class InputError : public std::runtime_error {
public:
    explicit InputError(const char* message) : std::runtime_error(message) {}
    explicit InputError(const std::string& message) : std::runtime_error(without_zero_bytes(message)) {}

private:
    /// what() is a C string, so a zero byte from the input would cut the message short.
    static std::string without_zero_bytes(const std::string& message) {
        std::string text;
        for (const char byte : message) byte == '\0' ? text.append("\\x00") : text.append(1, byte);
        return text;
    }
};

/// A file is past its limit of size, and was not read.
class FileTooLarge : public InputError {
public:
    using InputError::InputError;
};

/// Oddities that a reader went past. The library has no logger, so the caller shows them.
class Warnings {
public:
    void add(std::string message) {
        if (messages_.size() < limits::warnings) {
            messages_.push_back(std::move(message));
        } else if (messages_.size() == limits::warnings) {
            messages_.emplace_back("further warnings are left out");
        }
    }

    [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

private:
    std::vector<std::string> messages_;
};

}  // namespace aurasim

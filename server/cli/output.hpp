#pragma once

#include <chrono>
#include <exception>
#include <string>
#include <string_view>

namespace aurasim {

/// Whoever read standard output has gone, as `head` does. It ends the program without a message.
class OutputClosed : public std::exception {};

/// To standard output. They throw OutputClosed or InputError.
void write_output(std::string_view text);
void flush_output();

/// One line of text for people; nothing in it can steer their terminal.
void print_line(std::string_view text);

/// Tells standard error how far long work has come. Short work stays silent.
class Progress {
public:
    explicit Progress(std::string activity) : activity_(std::move(activity)) {}

    /// `share` is from 0 to 1.
    void operator()(double share);

private:
    std::string activity_;
    std::chrono::steady_clock::time_point reported_at_ = std::chrono::steady_clock::now();
};

}  // namespace aurasim

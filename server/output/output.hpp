#pragma once

#include <chrono>
#include <exception>
#include <string>
#include <string_view>
#include "sim/base/tick.hpp"

namespace aurasim {

/// Whoever read standard output has gone, as `head` does. It ends the program without a message.
class OutputClosed : public std::exception {};

/// These two write to standard output. They throw OutputClosed or InputError.
void write_output(std::string_view text);
void flush_output();

/// Prints one line for people, with control characters escaped.
void print_line(std::string_view text);

/// "4.4" for tick 44.
std::string seconds_text(Tick tick);

/// Logs how far long work has come, every two seconds. Shorter work logs nothing.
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

#pragma once

#include "sim/base/error.hpp"
#include "sim/base/limits.hpp"

#include <string>

namespace aurasim::script {

/// Ends the thread that is running, and no other.
struct ThreadEnd {
    std::string error;  ///< Empty for a wait.
};

/// Ends the whole script. The message says which limit it has passed.
class LimitPassed : public InputError {
public:
    using InputError::InputError;
};

/// Counts what a script uses. It counts and never times, so a map is refused on every machine or on none.
class Budget {
public:
    /// For work that grows with its input, a step should take about as long as an instruction.
    void spend(std::uint64_t instructions) {
        spent_ += std::min(instructions, limits::script_instructions + 1);
        if (spent_ > limits::script_instructions)
            refuse("runs more than " + std::to_string(limits::script_instructions) + " instructions");
    }

    void take_memory(std::size_t bytes) {
        if (!has_memory_for(bytes)) refuse_memory();
        memory_ += bytes;
    }
    void give_back_memory(std::size_t bytes) { memory_ -= bytes; }
    [[nodiscard]] bool has_memory_for(std::size_t bytes) const {
        return bytes <= limits::script_memory_bytes - memory_;
    }

    [[noreturn]] static void refuse(const std::string& what) {
        throw LimitPassed("it " + what + ", the limit");
    }
    [[noreturn]] static void refuse_memory() {
        refuse("needs more than " + std::to_string(limits::script_memory_bytes / limits::mebibyte) +
               " MiB of memory");
    }

private:
    std::uint64_t spent_ = 0;
    std::size_t memory_ = 0;
};

}  // namespace aurasim::script

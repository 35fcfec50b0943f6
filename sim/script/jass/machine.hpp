#pragma once

#include "sim/script/jass/program.hpp"
#include "sim/script/strings.hpp"

#include <functional>
#include <span>

namespace aurasim::script {

/// Where the globals and the functions of Blizzard.j live in a Lua map, whose script may replace any of them.
class SharedGlobals {
public:
    SharedGlobals() = default;
    SharedGlobals(const SharedGlobals&) = delete;
    SharedGlobals& operator=(const SharedGlobals&) = delete;
    virtual ~SharedGlobals() = default;

    /// `cell` is null unless the global is an array.
    virtual Value get(std::string_view name, const std::int32_t* cell) = 0;
    virtual void set(std::string_view name, const std::int32_t* cell, Value value) = 0;
    virtual Value call(std::string_view name, std::span<const Value> arguments) = 0;
};

/// Runs a Program. Its methods throw ThreadEnd and LimitPassed.
class Machine {
public:
    using CallNative = std::function<Value(std::int32_t function, std::span<const Value> arguments)>;
    using OnChange = std::function<void(std::int32_t global, float value)>;

    /// The program must be complete.
    Machine(const Program& program, Strings& strings, Budget& budget, CallNative call_native);

    /// Runs the function itself, even if `shared` has another by its name.
    Value call(std::int32_t function, std::span<const Value> arguments);

    /// From now on all globals and functions are looked up there.
    void share_globals(SharedGlobals& shared) { shared_ = &shared; }
    /// `on_change` hears whenever that real variable gets another value.
    void watch(std::int32_t global, OnChange on_change) {
        watched_.at(static_cast<std::size_t>(global)) = true;
        on_change_ = std::move(on_change);
    }

    /// How many more instructions the running thread may have. Whoever starts a thread sets it.
    std::uint64_t thread_instructions_left = 0;

private:
    using Array = std::vector<Value>;
    class Frame;

    Value run(const Function& function, std::size_t base);
    void call_from_code(const Instruction& instruction);
    Value pop() {
        const Value top = stack_.back();
        stack_.pop_back();
        return top;
    }
    [[nodiscard]] Value get_global(const Instruction& instruction) const;
    void set_global(const Instruction& instruction, Value value);
    Array* local_array(std::size_t slot);
    void get_cell(const Instruction& instruction, std::size_t base);
    void set_cell(const Instruction& instruction, std::size_t base);
    Value operate(Op op, Value left, Value right);

    const Program& program_;
    Strings& strings_;
    Budget& budget_;
    CallNative call_native_;
    SharedGlobals* shared_ = nullptr;
    std::vector<Value> globals_;
    std::vector<Array> global_arrays_;
    std::vector<bool> watched_;
    OnChange on_change_;
    std::vector<Value> stack_;
    std::vector<Array> local_arrays_;  // A local that is an array is unset, and its bits count these from 1.
    int depth_ = 0;
};

}  // namespace aurasim::script

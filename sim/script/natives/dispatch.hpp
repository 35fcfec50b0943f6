#pragma once

#include "sim/script/jass/program.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {

/// Adds the natives that act to a program, so that a Lua script can call one that its Common.j lacks.
void declare_natives(Program& program);

/// Calls the functions of a program that have no code. Those that no table has are skipped and counted.
class NativeDispatch {
public:
    NativeDispatch(const Program& program, Stage& stage)
        : program_(program), stage_(stage), bound_(program.functions.size()) {}

    Value call(std::int32_t function, std::span<const Value> arguments);

private:
    struct Bound {
        const Native* native = nullptr;
        std::uint64_t* skipped_calls = nullptr;
    };

    [[nodiscard]] Value answer_when_skipped(const Function& function);

    const Program& program_;
    Stage& stage_;
    std::vector<Bound> bound_;
};

}  // namespace aurasim::script

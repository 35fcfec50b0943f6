#pragma once

#include "sim/script/value.hpp"

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

/// JASS, compiled for a stack machine.
namespace aurasim::script {

enum class Op : std::uint8_t {
    push,
    pop,
    get_local,
    set_local,
    get_global,
    set_global,
    new_array,  ///< For a local.
    get_local_cell,
    set_local_cell,
    get_global_cell,
    set_global_cell,
    call,
    leave,
    jump,
    jump_unless,
    and_jump,
    or_jump,  ///< These keep the value if they jump, and else drop it.
    negate,
    invert,
    add,
    subtract,
    multiply,
    divide,
    modulo,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
};

struct Instruction {
    Op op = Op::pop;
    Value::Kind kind = Value::Kind::unset;  ///< Of the constant or the variable.
    std::uint16_t arguments = 0;
    std::int32_t operand =
        0;  ///< The constant's bits, or the number of the variable, the function or the instruction.
    std::uint32_t line = 0;
};

/// A function, a native, or a name that is called and never declared.
struct Function {
    std::string_view name;
    std::string_view file{};
    bool is_declared = false;
    Value::Kind returns = Value::Kind::null;
    std::vector<Value::Kind> parameters{};
    std::size_t locals = 0;           ///< With the parameters.
    std::vector<Instruction> code{};  ///< Empty for a native.
};

struct Global {
    std::string_view name;
    Value::Kind kind = Value::Kind::null;  ///< `null` if it is never declared.
    bool is_array = false;
};

/// Its names point into the texts that it was compiled from.
struct Program {
    /// What one word stands for. A name can be a function, a global and a local at once.
    struct Symbol {
        std::int32_t function = 0;  ///< 0 for none.
        std::int32_t global = -1;
        std::int32_t local = 0, local_of = 0;  ///< It is that local of the function `local_of`.
        Value::Kind local_kind = Value::Kind::unset;
        std::uint8_t keyword = 0;
    };

    std::deque<Function> functions{Function()};  ///< Numbered from 1.
    std::vector<Global> globals;
    std::unordered_map<std::string_view, Symbol> symbols;

    /// The function's number. An unknown name gets one too.
    std::int32_t function_named(std::string_view name, Symbol& symbol) {
        if (symbol.function == 0) {
            symbol.function = static_cast<std::int32_t>(functions.size());
            functions.push_back({name});
        }
        return symbol.function;
    }
    [[nodiscard]] Symbol find(std::string_view name) const {
        const auto found = symbols.find(name);
        return found == symbols.end() ? Symbol() : found->second;
    }
};

}  // namespace aurasim::script

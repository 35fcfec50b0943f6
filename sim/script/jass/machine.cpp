#include "sim/script/jass/machine.hpp"

#include <fmt/format.h>
#include <array>

namespace aurasim::script {
namespace {

using ValueKind = Value::Kind;
constexpr std::size_t array_cells = 32'768;

/// An error whose place is still to be added.
struct Fault {
    std::string cause;
};

template <class Number>
Value compare(Op op, Number left, Number right) {
    switch (op) {
        case Op::equal: return Value::of(left == right);
        case Op::unequal: return Value::of(left != right);
        case Op::less: return Value::of(left < right);
        case Op::at_most: return Value::of(left <= right);
        case Op::greater: return Value::of(left > right);
        default: return Value::of(left >= right);
    }
}

Value operate_on_reals(Op op, float left, float right) {
    if ((op == Op::divide || op == Op::modulo) && right == 0) throw Fault{"it divides by zero"};
    switch (op) {
        case Op::add: return Value::of(left + right);
        case Op::subtract: return Value::of(left - right);
        case Op::multiply: return Value::of(left * right);
        case Op::divide: return Value::of(left / right);
        case Op::modulo: return Value::of(std::fmod(left, right));
        case Op::equal: return Value::of(left == right || std::abs(left - right) < 0.001F);
        default: return compare(op, left, right);
    }
}

Value operate_on_integers(Op op, std::int64_t left, std::int64_t right) {
    if ((op == Op::divide || op == Op::modulo) && right == 0) throw Fault{"it divides by zero"};
    const auto wrapped = [](std::int64_t number) { return Value::of(static_cast<std::int32_t>(number)); };
    switch (op) {
        case Op::add: return wrapped(left + right);
        case Op::subtract: return wrapped(left - right);
        case Op::multiply: return wrapped(left * right);
        case Op::divide: return wrapped(left / right);
        case Op::modulo: return wrapped(left % right);
        default: return compare(op, left, right);
    }
}

/// What a variable of this type holds of the value. One that was never declared holds anything.
Value stored_as(ValueKind kind, Value value) {
    return kind == ValueKind::null ? value : value.as(kind);
}

}  // namespace

/// Frees a call's locals, however it ends.
class Machine::Frame {
public:
    Frame(Machine& machine, std::size_t locals)
        : machine_(machine),
          bytes_(locals * sizeof(Value)),
          stack_size_(machine.stack_.size()),
          arrays_(machine.local_arrays_.size()) {
        machine.budget_.take_memory(bytes_);
        ++machine.depth_;
    }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() {
        for (; machine_.local_arrays_.size() > arrays_; machine_.local_arrays_.pop_back())
            bytes_ += sizeof(Array) + machine_.local_arrays_.back().size() * sizeof(Value);
        machine_.budget_.give_back_memory(bytes_);
        machine_.stack_.resize(stack_size_);
        --machine_.depth_;
    }

private:
    Machine& machine_;
    std::size_t bytes_, stack_size_, arrays_;
};

Machine::Machine(const Program& program, Strings& strings, Budget& budget, CallNative call_native)
    : program_(program),
      strings_(strings),
      budget_(budget),
      call_native_(std::move(call_native)),
      global_arrays_(program.globals.size()),
      watched_(program.globals.size()) {
    for (const Global& global : program.globals)
        globals_.push_back({global.kind == ValueKind::null ? ValueKind::null : ValueKind::unset});
}

// NOLINTBEGIN(misc-no-recursion): limits::script_calls bounds it.
Value Machine::call(std::int32_t function, std::span<const Value> arguments) {
    if (function <= 0 || std::cmp_greater_equal(function, program_.functions.size())) return {};
    const Function& callee = program_.functions[static_cast<std::size_t>(function)];
    if (callee.code.empty()) return call_native_(function, arguments);
    if (depth_ >= limits::script_calls)
        throw ThreadEnd{fmt::format("{}: in {}: calls are nested past the limit of {}", callee.file,
                                    callee.name, limits::script_calls)};
    const Frame frame(*this, callee.locals);
    const std::size_t base = stack_.size();
    budget_.spend(callee.locals / 8);
    for (std::size_t index = 0; index < callee.parameters.size(); ++index)
        stack_.push_back(
            (index < arguments.size() ? arguments[index] : Value()).as(callee.parameters[index]));
    stack_.resize(base + callee.locals, {ValueKind::unset});
    return run(callee, base).as(callee.returns);
}

void Machine::call_from_code(const Instruction& instruction) {
    // The stack may move during the call, so the arguments are copied. Few functions have many.
    std::array<Value, 8> few;
    std::vector<Value> many(instruction.arguments > few.size() ? instruction.arguments : 0);
    const std::span<Value> arguments = many.empty() ? std::span(few).first(instruction.arguments) : many;
    std::copy(stack_.end() - instruction.arguments, stack_.end(), arguments.begin());
    stack_.resize(stack_.size() - arguments.size());
    const Function& callee = program_.functions[static_cast<std::size_t>(instruction.operand)];
    const Value result = shared_ != nullptr && callee.is_declared
                             ? shared_->call(callee.name, arguments).as(callee.returns)
                             : call(instruction.operand, arguments);
    stack_.push_back(result);
}

Value Machine::run(const Function& function, std::size_t base) {
    const Instruction* now = function.code.data();
    try {
        for (const Instruction* next = now;;) {
            now = next++;
            budget_.spend(1);
            if (thread_instructions_left == 0)
                throw Fault{fmt::format("the thread has run {} instructions, the limit",
                                        limits::thread_instructions)};
            --thread_instructions_left;
            const std::size_t local = base + static_cast<std::size_t>(now->operand);
            switch (now->op) {
                case Op::push: stack_.push_back({now->kind, now->operand}); break;
                case Op::pop: stack_.pop_back(); break;
                case Op::get_local:
                    if (stack_[local].kind == ValueKind::unset)
                        throw Fault{"it reads a local that was never set"};
                    stack_.push_back(stack_[local]);
                    break;
                case Op::set_local: stack_[local] = pop().as(now->kind); break;
                case Op::get_global: stack_.push_back(get_global(*now)); break;
                case Op::set_global: set_global(*now, stored_as(now->kind, pop())); break;
                case Op::new_array:
                    budget_.take_memory(sizeof(Array));
                    local_arrays_.emplace_back();
                    stack_[local] = {ValueKind::unset, static_cast<std::int32_t>(local_arrays_.size())};
                    break;
                case Op::get_local_cell:
                case Op::get_global_cell: get_cell(*now, base); break;
                case Op::set_local_cell:
                case Op::set_global_cell: set_cell(*now, base); break;
                case Op::call: call_from_code(*now); break;
                case Op::leave: return pop();
                case Op::jump: next = function.code.data() + now->operand; break;
                case Op::jump_unless:
                    if (pop().bits == 0) next = function.code.data() + now->operand;
                    break;
                case Op::and_jump:
                case Op::or_jump:
                    if ((stack_.back().bits != 0) == (now->op == Op::or_jump))
                        next = function.code.data() + now->operand;
                    else
                        stack_.pop_back();
                    break;
                case Op::negate: stack_.back() = operate(Op::subtract, Value::of(0), stack_.back()); break;
                case Op::invert: stack_.back() = Value::of(stack_.back().bits == 0); break;
                default: {
                    const Value right = pop();
                    stack_.back() = operate(now->op, stack_.back(), right);
                }
            }
        }
    } catch (const Fault& fault) {
        throw ThreadEnd{
            fmt::format("{}:{}: in {}: {}", function.file, now->line, function.name, fault.cause)};
    }
}
// NOLINTEND(misc-no-recursion)

Value Machine::get_global(const Instruction& instruction) const {
    const auto number = static_cast<std::size_t>(instruction.operand);
    const std::string_view name = program_.globals[number].name;
    if (shared_ != nullptr) return stored_as(instruction.kind, shared_->get(name, nullptr));
    if (globals_[number].kind == ValueKind::unset)
        throw Fault{fmt::format("it reads {}, which was never set", name)};
    return globals_[number];
}

void Machine::set_global(const Instruction& instruction, Value value) {
    const auto number = static_cast<std::size_t>(instruction.operand);
    if (shared_ != nullptr) return shared_->set(program_.globals[number].name, nullptr, value);
    const Value old = std::exchange(globals_[number], value);
    if (watched_[number] && old.real() != value.real()) on_change_(instruction.operand, value.real());
}

Machine::Array* Machine::local_array(std::size_t slot) {
    const Value local = stack_[slot];
    return local.kind == ValueKind::unset && local.bits != 0
               ? &local_arrays_[static_cast<std::size_t>(local.bits - 1)]
               : nullptr;
}

void Machine::get_cell(const Instruction& instruction, std::size_t base) {
    const auto number = static_cast<std::size_t>(instruction.operand);
    const std::int32_t cell = pop().integer();
    Value value;
    if (instruction.op == Op::get_global_cell && shared_ != nullptr) {
        value = shared_->get(program_.globals[number].name, &cell);
    } else if (const Array* array = instruction.op == Op::get_global_cell ? &global_arrays_[number]
                                                                          : local_array(base + number);
               array != nullptr && static_cast<std::size_t>(cell) < array->size()) {
        value = (*array)[static_cast<std::size_t>(cell)];
    }
    stack_.push_back(stored_as(instruction.kind, value));
}

void Machine::set_cell(const Instruction& instruction, std::size_t base) {
    const auto number = static_cast<std::size_t>(instruction.operand);
    const Value value = stored_as(instruction.kind, pop());
    const std::int32_t cell = pop().integer();
    if (instruction.op == Op::set_global_cell && shared_ != nullptr)
        return shared_->set(program_.globals[number].name, &cell, value);
    Array* array =
        instruction.op == Op::set_global_cell ? &global_arrays_[number] : local_array(base + number);
    const auto index = static_cast<std::size_t>(cell);
    if (array == nullptr || index >= array_cells) return;
    if (index >= array->size()) {
        const std::size_t added = std::bit_ceil(index + 1) - array->size();
        budget_.spend(added / 16);
        budget_.take_memory(added * sizeof(Value));
        array->resize(array->size() + added);
    }
    (*array)[index] = value;
}

Value Machine::operate(Op op, Value left, Value right) {
    const auto either_is = [&](ValueKind kind) { return left.kind == kind || right.kind == kind; };
    if (either_is(ValueKind::real)) return operate_on_reals(op, left.real(), right.real());
    if (op != Op::add || !either_is(ValueKind::string)) return operate_on_integers(op, left.bits, right.bits);
    if (!budget_.has_memory_for(2 * (strings_[left].size() + strings_[right].size())))
        Budget::refuse_memory();
    return strings_.add(strings_[left] + strings_[right]);
}

}  // namespace aurasim::script

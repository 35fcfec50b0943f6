#include "sim/script/jass/compiler.hpp"

#include "sim/base/text.hpp"
#include "sim/script/jass/lexer.hpp"

#include <fmt/format.h>
#include <utility>

namespace aurasim::script {
namespace {

using Kind = Value::Kind;

/// How tightly an operator binds; 0 for a token that is none. In JASS, `or` binds tighter than `and`.
int precedence_of(Token token) {
    if (token == Token::and_word) return 1;
    if (token == Token::or_word) return 2;
    if (token >= Token::equal) return 3;
    if (token == Token::plus || token == Token::minus) return 5;
    return token >= Token::times ? 6 : 0;
}
constexpr int precedence_of_not = 4, precedence_of_sign = 7;

// NOLINTBEGIN(misc-no-recursion): limits::script_nesting bounds it.
/// Parses by recursive descent, and emits as it goes.
class Compiler {
public:
    Compiler(std::string_view file, std::string_view text, Program& program, Strings& strings)
        : file_(file), in_(file, text, program), program_(program), strings_(strings) {}

    std::int32_t compile() {
        const auto globals = static_cast<std::int32_t>(program_.functions.size());
        Function& initialiser =
            program_.functions.emplace_back(Function{"the globals", file_, true, Kind::unset});
        for (skip_blank_lines(); in_.token != Token::file_end; end_line()) {
            code_ = &initialiser.code;
            function_ = globals;
            if (take(Token::type)) {
                name();
                expect(Token::extends, "extends");
                name();
            } else if (take(Token::globals)) {
                for (end_line(); !take(Token::endglobals); end_line()) global();
            } else {
                function();
            }
        }
        code_ = &initialiser.code;
        leave_with_null();
        return globals;
    }

private:
    struct Name {
        std::string_view text;
        Program::Symbol& symbol;
    };

    /// Counts one level of nesting while it lives.
    class Nested {
    public:
        explicit Nested(Compiler& compiler) : depth_(compiler.depth_) {
            if (++depth_ > limits::script_nesting)
                compiler.in_.fail(fmt::format("it is nested past the limit of {}", limits::script_nesting));
        }
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --depth_; }

    private:
        int& depth_;
    };

    bool take(Token token) {
        if (in_.token != token) return false;
        in_.advance();
        return true;
    }

    [[noreturn]] void fail(std::string_view wanted) const {
        in_.fail(fmt::format("expected {}, and found {}", wanted,
                             in_.token == Token::line_end   ? "the end of the line"
                             : in_.token == Token::file_end ? "the end of the file"
                                                            : quote(in_.spelling)));
    }

    void expect(Token token, std::string_view wanted) {
        if (!take(token)) fail(wanted);
    }
    void skip_blank_lines() {
        while (take(Token::line_end)) {
        }
    }
    void end_line() {
        if (in_.token != Token::file_end) expect(Token::line_end, "the end of the line");
        skip_blank_lines();
    }

    Name name() {
        if (in_.token != Token::name) fail("a name");
        const Name found{in_.spelling, *in_.symbol};
        in_.advance();
        return found;
    }

    Kind type() {
        const std::string_view word = name().text;
        if (word == "integer") return Kind::integer;
        if (word == "real") return Kind::real;
        if (word == "boolean") return Kind::boolean;
        if (word == "string") return Kind::string;
        return word == "code" ? Kind::code : Kind::handle;
    }

    /// Returns the instruction's number.
    std::size_t emit(Op op, std::int32_t operand = 0, Kind kind = Kind::unset) {
        code_->push_back({op, kind, 0, operand, in_.line});
        return code_->size() - 1;
    }
    void push(Value value) { emit(Op::push, value.bits, value.kind); }
    [[nodiscard]] std::int32_t here() const { return static_cast<std::int32_t>(code_->size()); }
    void land(std::size_t jump) { (*code_)[jump].operand = here(); }
    void leave_with_null() {
        push({});
        emit(Op::leave);
    }

    std::int32_t global_of(const Name& variable) {
        if (variable.symbol.global < 0) {
            variable.symbol.global = static_cast<std::int32_t>(program_.globals.size());
            program_.globals.push_back({variable.text});
        }
        return variable.symbol.global;
    }

    void global() {
        take(Token::constant);
        const Kind kind = type();
        const bool is_array = take(Token::array);
        const Name variable = name();
        const std::int32_t number = global_of(variable);
        program_.globals[static_cast<std::size_t>(number)] = {variable.text, kind, is_array};
        if (!take(Token::assign)) return;
        expression();
        emit(Op::set_global, number, kind);
    }

    void add_local(const Name& variable, Kind kind) {
        variable.symbol.local =
            static_cast<std::int32_t>(program_.functions[static_cast<std::size_t>(function_)].locals++);
        variable.symbol.local_of = function_;
        variable.symbol.local_kind = kind;
    }

    void function() {
        take(Token::constant);
        const bool is_native = take(Token::native);
        if (!is_native) expect(Token::function, "a function, a native, a type or globals");
        const Name own = name();
        function_ = program_.function_named(own.text, own.symbol);
        Function& made = program_.functions[static_cast<std::size_t>(function_)] = {own.text, file_, true};
        expect(Token::takes, "takes");
        for (bool has_more = !take(Token::nothing); has_more; has_more = take(Token::comma)) {
            const Kind kind = made.parameters.emplace_back(type());
            add_local(name(), kind);
        }
        expect(Token::returns, "returns");
        made.returns = take(Token::nothing) ? Kind::unset : type();
        if (is_native) return;
        (code_ = &scratch_)->clear();
        block();
        expect(Token::endfunction, "a statement or endfunction");
        leave_with_null();
        made.code = scratch_;
    }

    /// Takes the end of the line before it, and all statements from there.
    void block() {
        const Nested nested(*this);
        do {
            end_line();
        } while (statement());
    }

    /// False if no statement starts here.
    bool statement() {
        if (take(Token::call)) {
            const Name callee = name();
            expect(Token::open, "(");
            call(callee);
            emit(Op::pop);
        } else if (take(Token::set)) {
            assignment();
        } else if (take(Token::local)) {
            local();
        } else if (take(Token::if_word)) {
            branches();
        } else if (take(Token::loop)) {
            loop();
        } else if (take(Token::exitwhen)) {
            if (exits_ == nullptr) in_.fail("exitwhen is outside any loop");
            expression();
            emit(Op::invert);
            exits_->push_back(emit(Op::jump_unless));
        } else if (take(Token::return_word)) {
            in_.token == Token::line_end ? push({}) : expression();
            emit(Op::leave);
        } else if (take(Token::debug)) {
            const Nested nested(*this);
            const std::size_t past = emit(Op::jump);
            if (!statement()) fail("a statement");
            land(past);
        } else {
            return false;
        }
        return true;
    }

    void local() {
        const Kind kind = type();
        const bool is_array = take(Token::array);
        const Name variable = name();
        add_local(variable, kind);
        if (is_array) emit(Op::new_array, variable.symbol.local);
        if (!take(Token::assign)) return;
        expression();
        emit(Op::set_local, variable.symbol.local, kind);
    }

    /// Emits the first if the name is a local, and else the second.
    void access(const Name& variable, Op of_local, Op of_global) {
        if (variable.symbol.local_of == function_) {
            emit(of_local, variable.symbol.local, variable.symbol.local_kind);
        } else {
            const std::int32_t number = global_of(variable);
            emit(of_global, number, program_.globals[static_cast<std::size_t>(number)].kind);
        }
    }

    /// False if no index in brackets comes.
    bool index() {
        if (!take(Token::open_square)) return false;
        expression();
        expect(Token::close_square, "]");
        return true;
    }

    void assignment() {
        const Name variable = name();
        const bool is_cell = index();
        expect(Token::assign, "=");
        expression();
        is_cell ? access(variable, Op::set_local_cell, Op::set_global_cell)
                : access(variable, Op::set_local, Op::set_global);
    }

    void branches() {
        std::vector<std::size_t> to_the_end;
        do {
            expression();
            expect(Token::then, "then");
            const std::size_t past = emit(Op::jump_unless);
            block();
            if (in_.token != Token::endif) to_the_end.push_back(emit(Op::jump));
            land(past);
        } while (take(Token::elseif));
        if (take(Token::else_word)) block();
        expect(Token::endif, "a statement or endif");
        for (const std::size_t jump : to_the_end) land(jump);
    }

    void loop() {
        std::vector<std::size_t> exits;
        std::vector<std::size_t>* const outer = std::exchange(exits_, &exits);
        const std::int32_t start = here();
        block();
        emit(Op::jump, start);
        expect(Token::endloop, "a statement or endloop");
        for (const std::size_t jump : exits) land(jump);
        exits_ = outer;
    }

    /// From after the opening bracket.
    void call(const Name& callee) {
        constexpr std::uint16_t most_arguments = 255;
        std::uint16_t count = 0;
        for (bool has_more = in_.token != Token::close; has_more; has_more = take(Token::comma)) {
            if (++count > most_arguments) fail(")");
            expression();
        }
        (*code_)[emit(Op::call, program_.function_named(callee.text, callee.symbol))].arguments = count;
        expect(Token::close, ")");
    }

    /// Takes operators that bind at least as tightly as `least`.
    void expression(int least = 1) {
        const Nested nested(*this);
        operand();
        for (int precedence = 0; (precedence = precedence_of(in_.token)) >= least;) {
            const Token mark = in_.token;
            in_.advance();
            if (mark == Token::and_word || mark == Token::or_word) {
                const std::size_t past = emit(mark == Token::and_word ? Op::and_jump : Op::or_jump);
                expression(precedence + 1);
                land(past);
            } else {
                expression(precedence + 1);
                // Both enums list the operators in one order.
                emit(static_cast<Op>(static_cast<int>(Op::add) + static_cast<int>(mark) -
                                     static_cast<int>(Token::plus)));
            }
        }
    }

    void operand() {
        if (in_.token == Token::name) return variable_or_call(name());
        if (in_.token == Token::number || in_.token == Token::string) {
            push(in_.token == Token::number ? in_.number : strings_.add(in_.string));
            in_.advance();
        } else if (take(Token::open)) {
            expression();
            expect(Token::close, ")");
        } else if (take(Token::not_word)) {
            expression(precedence_of_not);
            emit(Op::invert);
        } else if (take(Token::minus)) {
            expression(precedence_of_sign);
            emit(Op::negate);
        } else if (take(Token::plus)) {
            expression(precedence_of_sign);
        } else if (take(Token::function)) {
            const Name callee = name();
            push({Kind::code, program_.function_named(callee.text, callee.symbol)});
        } else if (take(Token::null)) {
            push({});
        } else {
            push(Value::of(in_.token == Token::true_word));
            if (!take(Token::true_word)) expect(Token::false_word, "a value");
        }
    }

    void variable_or_call(const Name& first) {
        if (take(Token::open)) return call(first);
        index() ? access(first, Op::get_local_cell, Op::get_global_cell)
                : access(first, Op::get_local, Op::get_global);
    }

    std::string_view file_;
    Lexer in_;
    Program& program_;
    Strings& strings_;
    std::int32_t function_ = 0;
    std::vector<Instruction> scratch_;
    std::vector<Instruction>* code_ = nullptr;
    std::vector<std::size_t>* exits_ = nullptr;  // Of the innermost loop.
    int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::int32_t compile_jass(std::string_view file, std::string_view text, Program& program, Strings& strings) {
    return Compiler(file, text, program, strings).compile();
}

}  // namespace aurasim::script

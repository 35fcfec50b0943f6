#include "sim/script/jass/lexer.hpp"

#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

#include <fmt/format.h>
#include <array>
#include <charconv>

namespace aurasim::script {
namespace {

/// In the order of Token.
constexpr auto keywords = std::to_array<std::string_view>(
    {"globals",     "endglobals", "constant", "native",  "takes",    "returns", "nothing", "function",
     "endfunction", "local",      "array",    "set",     "call",     "if",      "then",    "elseif",
     "else",        "endif",      "loop",     "endloop", "exitwhen", "return",  "debug",   "type",
     "extends",     "and",        "or",       "not",     "true",     "false",   "null"});
static_assert(keywords.size() == static_cast<std::size_t>(Token::null));

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}
bool starts_a_name(char letter) {
    return ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') || letter == '_';
}

/// 16 or more for a letter that is no digit.
unsigned digit_of(char letter) {
    return static_cast<unsigned>(is_digit(letter)        ? letter - '0'
                                 : starts_a_name(letter) ? (letter | ' ') - 'a' + 10
                                                         : 99);
}

}  // namespace

Lexer::Lexer(std::string_view file, std::string_view text, Program& program)
    : file_(file), text_(without_byte_order_mark(text)), program_(program) {
    std::uint8_t keyword = 0;
    for (const std::string_view word : keywords) program.symbols[word].keyword = ++keyword;
    // A script has about one new name in every hundred bytes.
    program.symbols.reserve(program.symbols.size() + text.size() / 100);
}

void Lexer::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", file_, line, cause));
}

void Lexer::advance() {
    while (at_ < text_.size() && (peek() == ' ' || peek() == '\t' || peek() == '\0')) ++at_;
    if (peek() == '/' && peek(1) == '/') {
        while (at_ < text_.size() && peek() != '\n' && peek() != '\r') ++at_;
    }
    line = next_line_;
    const std::size_t start = at_;
    token = read();
    spelling = text_.substr(start, at_ - start);
    if (token != Token::name) return;
    symbol = &program_.symbols[spelling];
    token = static_cast<Token>(symbol->keyword);
}

Token Lexer::read() {
    if (at_ == text_.size()) return Token::file_end;
    const char first = peek();
    if (starts_a_name(first)) {
        while (starts_a_name(peek()) || is_digit(peek())) ++at_;
        return Token::name;
    }
    if (is_digit(first) || first == '$' || (first == '.' && is_digit(peek(1)))) return read_number();
    if (first != '"' && first != '\'') return read_mark();
    read_quoted(first);
    if (first == '"') return Token::string;
    std::uint32_t id = 0;
    for (const char byte : string) id = id << 8U | static_cast<std::uint8_t>(byte);
    number = Value::of(static_cast<std::int32_t>(id));
    return Token::number;
}

Token Lexer::read_number() {
    std::size_t digits = 0;
    while (is_digit(peek(digits))) ++digits;
    if (peek(digits) == '.') {
        for (++digits; is_digit(peek(digits));) ++digits;
        double real = 0;
        std::from_chars(text_.data() + at_, text_.data() + at_ + digits, real);
        at_ += digits;
        number = Value::of(static_cast<float>(std::min(real, 3e38)));
        return Token::number;
    }
    unsigned base = peek() == '0' ? 8 : 10;
    if (peek() == '$' || (peek() == '0' && (peek(1) | ' ') == 'x')) {
        base = 16;
        at_ += peek() == '$' ? 1U : 2U;
    }
    std::uint32_t whole = 0;
    for (; digit_of(peek()) < std::max(base, 10U); ++at_) whole = whole * base + digit_of(peek());
    number = Value::of(static_cast<std::int32_t>(whole));
    return Token::number;
}

Token Lexer::read_mark() {
    const char mark = text_[at_++];
    const auto with_equals = [&](Token with, Token without) {
        return peek() == '=' ? (++at_, with) : without;
    };
    switch (mark) {
        case '\r':
            if (peek() == '\n') ++at_;
            [[fallthrough]];
        case '\n': ++next_line_; return Token::line_end;
        case '(': return Token::open;
        case ')': return Token::close;
        case '[': return Token::open_square;
        case ']': return Token::close_square;
        case ',': return Token::comma;
        case '+': return Token::plus;
        case '-': return Token::minus;
        case '*': return Token::times;
        case '/': return Token::divide;
        case '%': return Token::modulo;
        case '=': return with_equals(Token::equal, Token::assign);
        case '<': return with_equals(Token::at_most, Token::less);
        case '>': return with_equals(Token::at_least, Token::greater);
        default:
            if (mark == '!' && peek() == '=') return with_equals(Token::unequal, Token::unequal);
            if (static_cast<unsigned char>(mark) >= 0x80)
                fail(
                    "a character outside ASCII, such as a no-break space or a curly quote, may stand only in "
                    "a string or a comment");
            fail(quote(std::string_view(&mark, 1)) + " is no part of JASS");
    }
}

void Lexer::read_quoted(char mark) {
    string.clear();
    for (++at_; peek() != mark; ++at_) {
        if (at_ >= text_.size()) fail("a quote is never closed");
        char letter = peek();
        if (letter == '\n' || (letter == '\r' && peek(1) != '\n')) ++next_line_;
        if (letter == '\\') {
            ++at_;
            const std::size_t escape = std::string_view("nrtbf").find(peek());
            letter = escape == std::string_view::npos ? peek() : "\n\r\t\b\f"[escape];
        }
        string += letter;
    }
    ++at_;
}

}  // namespace aurasim::script

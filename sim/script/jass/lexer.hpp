#pragma once

#include "sim/script/jass/program.hpp"

namespace aurasim::script {

enum class Token : std::uint8_t {
    name,
    // The keywords.
    globals,
    endglobals,
    constant,
    native,
    takes,
    returns,
    nothing,
    function,
    endfunction,
    local,
    array,
    set,
    call,
    if_word,
    then,
    elseif,
    else_word,
    endif,
    loop,
    endloop,
    exitwhen,
    return_word,
    debug,
    type,
    extends,
    and_word,
    or_word,
    not_word,
    true_word,
    false_word,
    null,
    number,  ///< An integer or a real.
    string,
    line_end,
    file_end,
    open,
    close,
    open_square,
    close_square,
    comma,
    assign,
    plus,
    minus,
    times,
    divide,
    modulo,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
};

/// Splits JASS into tokens. The text is bytes in any encoding.
class Lexer {
public:
    /// It enters each name that it meets among the program's symbols.
    Lexer(std::string_view file, std::string_view text, Program& program);

    void advance();
    /// Throws an InputError that names the file and the line.
    [[noreturn]] void fail(std::string_view cause) const;

    Token token = Token::line_end;
    std::string_view spelling;
    std::uint32_t line = 1;
    Program::Symbol* symbol = nullptr;  ///< Of a name.
    Value number;
    std::string string;  ///< Without its quotes and escapes.

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    Token read();
    Token read_number();
    Token read_mark();
    void read_quoted(char mark);

    std::string_view file_, text_;
    std::size_t at_ = 0;
    std::uint32_t next_line_ = 1;
    Program& program_;
};

}  // namespace aurasim::script

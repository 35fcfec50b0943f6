#include "sim/formats/map/script.hpp"

#include <algorithm>
#include <charconv>

#include "sim/base/encoding.hpp"

namespace aurasim {
namespace {

bool is_word_letter(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= 'a' && letter <= 'z') || letter == '_';
}

class ScriptScanner {
public:
    ScriptScanner(std::string_view script, ScriptLanguage language)
        : rest_(script), is_lua_(language == ScriptLanguage::lua) {}

    std::unordered_set<Rawcode> run() && {
        while (!rest_.empty()) {
            const char first = rest_.front();
            if (is_lua_ && rest_.starts_with("--[[")) {
                take(rest_.find("]]"));
            } else if (rest_.starts_with(is_lua_ ? "--" : "//")) {
                take(rest_.find_first_of("\r\n"));
            } else if (first == '"' || first == '\'') {
                add_text(take_quoted());
            } else if (first == '$' || is_word_letter(first)) {
                add_number(take(word_end(rest_, 1)));
            } else {
                take(1);
            }
        }
        return std::move(ids_);
    }

private:
    static std::size_t word_end(std::string_view text, std::size_t from) {
        while (from < text.size() && is_word_letter(text[from])) ++from;
        return from;
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// A string of JASS may span lines.
    std::string_view take_quoted() {
        const char mark = take(1).front();
        const bool ends_with_line = is_lua_ || mark == '\'';
        std::size_t end = 0;
        while (end < rest_.size() && rest_[end] != mark && !(ends_with_line && rest_[end] == '\n'))
            end += rest_[end] == '\\' ? 2U : 1U;
        const std::string_view text = take(end);
        take(1);
        return text;
    }

    void add_text(std::string_view text) {
        if (text.size() == 4) ids_.insert(Rawcode::from_bytes(text));
        for (std::size_t start = 0; start < text.size();) {
            const std::size_t end = word_end(text, start);
            if (end - start == 4) ids_.insert(Rawcode::from_bytes(text.substr(start, 4)));
            start = end + 1;
        }
    }

    void add_number(std::string_view word) {
        int base = !is_lua_ && word.starts_with('0') ? 8 : 10;
        for (const std::string_view prefix : {"$", "0x", "0X"}) {
            if (!word.starts_with(prefix)) continue;
            word.remove_prefix(prefix.size());
            base = 16;
        }
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
        if (error == std::errc() && end == word.data() + word.size() && Rawcode(value).first() != 0)
            ids_.emplace(value);
    }

    std::string_view rest_;
    bool is_lua_;
    std::unordered_set<Rawcode> ids_;
};

}  // namespace

std::unordered_set<Rawcode> ids_in_script(std::string_view script, ScriptLanguage language) {
    return ScriptScanner(script, language).run();
}

std::optional<std::unordered_set<Rawcode>> read_script_ids(const Source& map) {
    std::optional<std::unordered_set<Rawcode>> ids;
    // A protector may leave a stub under one of these names, so all are read.
    for (const std::string path : {"war3map.j", "scripts/war3map.j", "war3map.lua", "scripts/war3map.lua"}) {
        std::optional<SourceFile> file = map.read(path);
        if (!file) continue;
        if (!ids) ids.emplace();
        ids->merge(ids_in_script(decode_text_file(file->name, std::move(file->bytes)),
                                 path.ends_with(".lua") ? ScriptLanguage::lua : ScriptLanguage::jass));
    }
    return ids;
}

}  // namespace aurasim

#include "sim/formats/languages.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace aurasim {

std::vector<std::string> languages_in(const Source& source) {
    constexpr std::string_view suffix = ".w3mod";
    std::vector<std::string> languages;
    for (const std::string& folder : source.list_folders("_locales")) {
        if (folder.ends_with(suffix)) languages.push_back(folder.substr(0, folder.size() - suffix.size()));
    }
    std::ranges::sort(languages);
    return languages;
}

bool is_language(std::string_view language, std::string_view asked) {
    std::string code = lower(asked);
    std::erase_if(code, [](char letter) { return letter == '-' || letter == '_'; });
    return language == code || (code.size() == 2 && language.starts_with(code));
}

std::vector<std::string> name_folders(const std::vector<std::string>& languages, std::string_view asked) {
    std::vector<std::string> folders;
    const auto add = [&](std::string_view code) {
        const auto found =
            std::ranges::find_if(languages, [&](const std::string& each) { return is_language(each, code); });
        if (found != languages.end()) folders.push_back("_locales/" + *found + ".w3mod/");
    };
    add(asked.empty() ? "enus" : asked);
    folders.emplace_back();
    if (!asked.empty()) add("enus");
    const auto has_no_language = [&] { return folders.size() == 1; };
    if (has_no_language()) add("en");
    if (has_no_language() && !languages.empty()) add(languages.front());
    return folders;
}

}  // namespace aurasim

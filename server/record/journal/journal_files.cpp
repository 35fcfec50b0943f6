#include "server/record/journal/journal_files.hpp"

#include <fmt/format.h>
#include <charconv>
#include <optional>
#include "server/runtime/names.hpp"

namespace aurasim {
namespace {

std::string segment_file(std::string_view match, std::uint64_t segment, std::string_view suffix) {
    return fmt::format("{}.{:06}{}", match, segment, suffix);
}

std::string_view match_of(std::string_view file) {
    return file.substr(0, file.find('.'));
}

/// The segment of a file whose name is exactly as the journal writes it.
std::optional<std::uint64_t> segment_of(std::string_view file, std::string_view suffix) {
    const std::string_view match = match_of(file);
    if (!is_valid_name(match) || !file.ends_with(suffix)) return std::nullopt;
    std::uint64_t segment = 0;
    std::from_chars(file.data() + match.size() + 1, file.data() + file.size(), segment);
    return file == segment_file(match, segment, suffix) ? std::optional(segment) : std::nullopt;
}

}  // namespace

std::string JournalFiles::keyframe(std::uint64_t segment) const {
    return segment_file(match_, segment, ".keyframe");
}

std::string JournalFiles::log(std::uint64_t segment) const {
    return segment_file(match_, segment, ".log");
}

std::set<std::uint64_t> JournalFiles::segments(std::string_view suffix) const {
    std::set<std::uint64_t> numbers;
    for (const std::string& file : folder_->list()) {
        if (match_of(file) != match_) continue;
        if (const auto segment = segment_of(file, suffix)) numbers.insert(*segment);
    }
    return numbers;
}

void JournalFiles::remove_before(std::uint64_t segment) const {
    for (const char* suffix : {".keyframe.part", ".keyframe", ".log"}) {
        for (const std::uint64_t old : segments(suffix)) {
            if (old < segment) folder_->remove(segment_file(match_, old, suffix));
        }
    }
}

void JournalFiles::remove_all() const {
    for (const std::uint64_t segment : keyframes()) {
        if (!folder_->remove(keyframe(segment)))
            throw StorageError(
                fmt::format("{}/{}: it cannot be removed", folder_->name(), keyframe(segment)));
    }
    remove_before(~std::uint64_t{0});
    folder_->remove(script());
}

JournalFiles::Listing JournalFiles::list(const Folder& folder) {
    Listing listing;
    for (const std::string& file : folder.list()) {
        if (segment_of(file, ".keyframe")) {
            listing.matches.emplace(match_of(file));
        } else if (segment_of(file, ".log")) {
            listing.only_logs.emplace(match_of(file));
        } else if (file.ends_with(".keyframe") || file.ends_with(".log")) {
            listing.strays.insert(file);
        }
    }
    for (const std::string& match : listing.matches) listing.only_logs.erase(match);
    return listing;
}

}  // namespace aurasim

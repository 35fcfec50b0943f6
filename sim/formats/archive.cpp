#include "sim/formats/archive.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <sstream>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"
#include "sim/formats/mpq/cipher.hpp"
#include "sim/formats/mpq/member.hpp"

namespace aurasim {
namespace {

/// The profiles that the game itself loads.
std::vector<std::string> known_profile_names() {
    std::vector<std::string> names;
    for (const char* suffix : {"func", "strings"}) {
        for (const char* race : {"human", "orc", "undead", "nightelf", "neutral", "campaign"}) {
            for (const char* kind : {"unit", "ability", "upgrade"}) {
                names.push_back(fmt::format("{}{}{}.txt", race, kind, suffix));
            }
        }
        for (const char* kind : {"commonability", "itemability", "item"}) {
            names.push_back(fmt::format("{}{}.txt", kind, suffix));
        }
    }
    for (const char* kind : {"unit", "unitweapons", "ability", "item", "destructable", "upgrade"}) {
        names.push_back(fmt::format("{}skin.txt", kind));
        names.push_back(fmt::format("{}skinstrings.txt", kind));
    }
    return names;
}

/// The folders of `_Locales` that the game has.
constexpr std::array known_languages{"cscz", "dede", "engb", "enus", "eses", "esmx", "frfr", "itit", "jajp",
                                     "kokr", "plpl", "ptbr", "ptpt", "ruru", "thth", "trtr", "zhcn", "zhtw"};

constexpr std::string_view unnamed_prefix = "unnamed-member-";

bool looks_like_an_archive(std::string_view bytes) {
    return bytes.starts_with("HM3W") || bytes.starts_with("MPQ");
}

mpq::Tables find_tables(const std::string& name, const mpq::ArchiveBytes& bytes) {
    if (auto tables = mpq::Tables::find_in(bytes)) return std::move(*tables);
    const std::string signature = bytes.read(0, 32);
    if (looks_like_an_archive(signature)) {
        throw InputError(
            fmt::format("{}: the archive is cut short or corrupt: its header and tables cannot be read from "
                        "its {} bytes. Get a fresh copy",
                        name, bytes.size()));
    }
    const std::string_view kind = recognise_binary(signature);
    throw InputError(fmt::format("{}: not a map or an MPQ archive: {}{}", name,
                                 kind.empty() ? "no MPQ header at any offset" : "it is ", kind));
}

/// The CRC32 of each block, from the member `(attributes)`. It is 0 where there is none.
std::vector<std::uint32_t> parse_crcs(std::string_view attributes) {
    constexpr std::size_t header_bytes = 8;
    if (attributes.size() < header_bytes) return {};
    // After a version and these flags come the CRCs of all blocks, then their times, then their MD5s.
    const std::uint32_t flags = mpq::word_at(attributes, 1);
    if ((flags & 1U) == 0) return {};
    const std::size_t bytes_a_block = 4U + ((flags & 2U) != 0 ? 8U : 0U) + ((flags & 4U) != 0 ? 16U : 0U);
    std::vector<std::uint32_t> crcs((attributes.size() - header_bytes) / bytes_a_block);
    for (std::size_t block = 0; block < crcs.size(); ++block)
        crcs[block] = mpq::word_at(attributes, 2 + block);
    return crcs;
}

/// Why a member that passes its sectors' checks may still be wrong. Empty if nothing suggests that it is.
std::string_view describe_doubt(const mpq::Member& member, const mpq::Tables::Found& entry) {
    // Some tools change a member and keep its old CRC, so the sectors' own checksums outweigh the CRC.
    if (member.fails_its_crc && member.has_unchecked_sector) {
        return "it does not match the archive's CRC, and has no other checksum. Either a tool changed it and "
               "kept the old CRC, or it is damaged and you need a fresh copy";
    }
    return entry.is_exact ? "" : "its entry in the archive's table is damaged, or is for one locale only";
}

/// Members are asked for by name. An archive's own list of them is optional, and protectors forge it.
class ArchiveSource final : public Source {
public:
    ArchiveSource(std::string name, std::unique_ptr<std::istream> stream, Warnings& warnings)
        : name_(std::move(name)),
          bytes_(std::move(stream)),
          tables_(find_tables(name_, bytes_)),
          warnings_(warnings) {
        if (const std::size_t broken = tables_.count_broken_entries(); broken != 0) {
            warnings.add(
                fmt::format("{}: the archive's tables are broken in {}, so members may be missing. It is "
                            "damaged, or a protector has changed it",
                            name_, counted(broken, "place")));
        }
        try {
            if (const auto attributes = read_up_to("(attributes)", limits::data_file_bytes))
                crcs_ = parse_crcs(attributes->bytes);
        } catch (const InputError& error) {
            warnings.add(
                fmt::format("{}; the other members are not checked against their CRCs", error.what()));
        }
    }

    [[nodiscard]] std::optional<SourceFile> read(const std::string& path) const override {
        return read_up_to(path, limits::data_file_bytes);
    }

    [[nodiscard]] std::unique_ptr<Source> open_inner(const std::string& path,
                                                     Warnings& warnings) const override {
        std::optional<SourceFile> file = read_up_to(path, limits::chapter_bytes);
        return file ? open_archive(std::move(*file), warnings) : nullptr;
    }

    [[nodiscard]] bool has(const std::string& path) const override { return find(path).has_value(); }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        // Below the top level, only folders of profiles are ever listed.
        std::vector<std::string> names = folder.empty() ? listed_names() : known_profile_names();
        std::erase_if(names, [&](const std::string& name) {
            return !has(folder.empty() ? name : folder + '/' + name);
        });
        return names;
    }

    [[nodiscard]] std::vector<std::string> list_folders(const std::string& folder) const override {
        std::vector<std::string> names;
        if (folder != "_locales") return names;
        for (const char* language : known_languages) {
            const std::string path = fmt::format("_locales/{}.w3mod/", language);
            if (has(path + "war3map.wts") || has(path + "war3campaign.wts") ||
                !list(path + "units").empty()) {
                names.push_back(fmt::format("{}.w3mod", language));
            }
        }
        return names;
    }

    [[nodiscard]] std::vector<std::string> list_unnamed_archives() const override {
        std::vector<std::string> names;
        std::size_t bytes_read = 0;
        for (const std::uint32_t index : tables_.members()) {
            const mpq::Block& block = tables_.block(index);
            // A map is compressed already, so it cannot be many times larger than the archive that holds it.
            if (block.size > std::min<std::uint64_t>(limits::chapter_bytes, 16 * bytes_.size()) ||
                (bytes_read += block.size) > limits::campaign_bytes_searched)
                continue;
            try {
                const std::string bytes = mpq::read_member(bytes_, tables_, block, "", 0).bytes;
                if (looks_like_an_archive(bytes))
                    names.push_back(fmt::format("{}{}.w3x", unnamed_prefix, index));
            } catch (const InputError&) {
                continue;  // An encrypted member cannot be read without its name.
            }
        }
        return names;
    }

private:
    [[nodiscard]] std::optional<mpq::Tables::Found> find(std::string_view path) const {
        if (!path.starts_with(unnamed_prefix)) return tables_.find(path);
        std::uint32_t index = 0;
        const auto parsed =
            std::from_chars(path.data() + unnamed_prefix.size(), path.data() + path.size(), index);
        if (parsed.ec != std::errc() || !tables_.members().contains(index)) return std::nullopt;
        return mpq::Tables::Found{index};
    }

    [[nodiscard]] std::optional<SourceFile> read_up_to(const std::string& path, std::size_t max_bytes) const {
        const std::optional<mpq::Tables::Found> found = find(path);
        if (!found) return std::nullopt;
        const std::uint32_t index = found->block;
        std::string name = path;
        std::ranges::replace(name, '/', '\\');
        name = fmt::format("{}:{}", name_, name);
        const mpq::Block& block = tables_.block(index);
        if (block.size > max_bytes) {
            throw FileTooLarge(fmt::format("{}: claims {} bytes, more than the limit of {} MiB", name,
                                           block.size, max_bytes / limits::mebibyte));
        }
        mpq::Member member;
        try {
            member = mpq::read_member(bytes_, tables_, block, path, index < crcs_.size() ? crcs_[index] : 0);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}. Get a fresh copy", name, error.what()));
        }
        if (member.looks_damaged) {
            throw InputError(fmt::format(
                "{}: damaged: a sector is stored larger than its content. Get a fresh copy", name));
        }
        const std::string_view doubt = describe_doubt(member, *found);
        if (!doubt.empty() && warned_blocks_.insert(index).second)
            warnings_.add(fmt::format("{}: {}", name, doubt));
        return SourceFile{std::move(name), std::move(member.bytes)};
    }

    /// The names in `(listfile)`, if that can be read.
    [[nodiscard]] std::vector<std::string> listed_names() const {
        std::vector<std::string> names;
        try {
            const std::string text = read("(listfile)").value_or(SourceFile()).bytes;
            for (LineReader lines(text); lines.next() && names.size() < limits::listed_members;)
                names.push_back(lower(lines.line()));
        } catch (const InputError& error) {
            warnings_.add(error.what());
        }
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
        return names;
    }

    std::string name_;
    mpq::ArchiveBytes bytes_;
    mpq::Tables tables_;
    std::vector<std::uint32_t> crcs_;
    Warnings& warnings_;
    mutable std::set<std::uint32_t> warned_blocks_;  // So that a member which is read twice gets one warning.
};

}  // namespace

std::unique_ptr<Source> open_archive(const std::filesystem::path& path, Warnings& warnings) {
    check_is_no_pipe_or_device(path);
    std::error_code error;
    static_cast<void>(std::filesystem::file_size(path, error));
    if (error) throw InputError(fmt::format("{}: {}; check the path", path.string(), error.message()));
    return std::make_unique<ArchiveSource>(path.string(), std::make_unique<std::ifstream>(open_file(path)),
                                           warnings);
}

std::unique_ptr<Source> open_archive(SourceFile file, Warnings& warnings) {
    return std::make_unique<ArchiveSource>(
        std::move(file.name), std::make_unique<std::istringstream>(std::move(file.bytes)), warnings);
}

}  // namespace aurasim

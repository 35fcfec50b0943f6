#include "tests/support/files.hpp"

#include <StormLib.h>
#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "server/cli/inputs.hpp"
#include "server/runtime/embedded.hpp"
#include "sim/formats/file.hpp"
#include "sim/formats/source.hpp"

namespace aurasim::test {

std::string program_path() {
    return AURASIM_PROGRAM;
}

std::string source_path(const std::string& relative) {
    return AURASIM_SOURCE "/" + relative;
}

std::string shared_path(const std::string& relative) {
    return source_path("../shared/" + relative);
}

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
    const std::string value = environment(name);
    return value.empty() ? otherwise : std::stoull(value);
}

std::string contents(const std::string& path) {
    return read_file(path, limits::scenario_bytes);
}

TempFolder::TempFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "aurasim t\xC3\xA9st XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    path_ = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return *this / name;
}

std::string TempFolder::write_all(const std::string& folder, const Files& files) const {
    for (const auto& [name, bytes] : files) write(fmt::format("{}/{}", folder, name), bytes);
    return *this / folder;
}

std::string TempFolder::write_archive(const std::string& name, const Files& members, Packing packing) const {
    std::string path = write(name, "");
    std::filesystem::remove(path);
    HANDLE archive = nullptr;
    SFILE_CREATE_MPQ settings{};
    settings.cbSize = sizeof(settings);
    settings.dwFileFlags1 = packing.has_listfile ? MPQ_FILE_DEFAULT_INTERNAL : 0;
    settings.dwFileFlags2 = packing.has_crcs ? MPQ_FILE_DEFAULT_INTERNAL : 0;
    settings.dwAttrFlags = packing.has_crcs ? MPQ_ATTRIBUTE_CRC32 | MPQ_ATTRIBUTE_MD5 : 0;
    settings.dwSectorSize = 4096;
    settings.dwMaxFileCount = 40;
    bool sound = SFileCreateArchive2(path.c_str(), &settings, &archive);
    for (const auto& [member, bytes] : members) {
        std::string inner = member;
        std::ranges::replace(inner, '/', '\\');
        HANDLE file = nullptr;
        const auto size = static_cast<DWORD>(bytes.size());
        sound = sound && SFileCreateFile(archive, inner.c_str(), 0, size, 0, packing.flags, &file) &&
                SFileWriteFile(file, bytes.data(), size, packing.method) && SFileFinishFile(file);
    }
    if (!sound || !SFileCloseArchive(archive)) throw std::runtime_error("cannot write an archive");
    return path;
}

std::string archive_of(const Files& members, Packing packing) {
    const TempFolder folder;
    return contents(folder.write_archive("archive.mpq", members, packing));
}

std::string slk(const std::vector<std::string>& rows) {
    std::string text = "ID;PWXL;N;E\n";
    int row = 0;
    for (const std::string& cells : rows) {
        ++row;
        std::istringstream stream(cells);
        std::string cell;
        for (int column = 1; std::getline(stream, cell, '|'); ++column) {
            if (!cell.empty()) text += fmt::format("C;X{};Y{};K\"{}\"\n", column, row, cell);
        }
    }
    return text + "E\n";
}

std::string as_utf16(std::string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : text) {
        if (letter == '\n') bytes.append({'\r', '\0'});
        bytes.append({letter, '\0'});
    }
    return bytes;
}

Game demo_game(const std::vector<std::string>& overrides, const Files& replaced, Switches switches) {
    Files files = replaced;
    files.merge(demo_files());
    return load_game({.base = open_memory("demo", files), .overrides = overrides, .switches = switches});
}

}  // namespace aurasim::test

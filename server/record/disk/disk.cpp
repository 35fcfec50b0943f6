#include "server/record/disk/disk.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <system_error>

#include "server/record/disk/memory.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& name, std::string_view action, int code = errno) {
    const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
    throw StorageError(
        fmt::format("{}: cannot {}: {}; {}", name, action, std::generic_category().message(code),
                    full ? "the disk is full, so free some space" : "check the path and its permissions"));
}

[[noreturn]] void fail_as_in_use(const std::string& name) {
    throw StorageError(
        fmt::format("{}: another aurasim is writing to this file. Stop it, or pass another file", name));
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags, const std::string& name)
        : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        if (number_ < 0) fail(name, (flags & O_CREAT) != 0 ? "create it" : "open it");
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { ::close(number_); }

    [[nodiscard]] int number() const { return number_; }

    /// Devices and pipes have nothing to flush, and say so with EINVAL.
    void sync(const std::string& name) const {
        if (::fdatasync(number_) != 0 && errno != EINVAL) fail(name, "flush it to disk");
    }

    /// False if another process holds a lock. The kernel drops a lock with its process, so a killed server
    /// leaves none behind.
    [[nodiscard]] bool lock(int kind, const std::string& name) const {
        if (::flock(number_, kind | LOCK_NB) == 0) return true;
        if (errno == EWOULDBLOCK) return false;
        throw StorageError(fmt::format("{}: cannot lock it: {}; use a file system that has locks", name,
                                       std::generic_category().message(errno)));
    }

    /// Whether `path` still names the file that is open.
    [[nodiscard]] bool is_at(const fs::path& path) const {
        struct stat open {};
        struct stat named {};
        return ::fstat(number_, &open) == 0 && ::stat(path.c_str(), &named) == 0 &&
               open.st_dev == named.st_dev && open.st_ino == named.st_ino;
    }

private:
    int number_;
};

class DiskFile final : public File {
public:
    DiskFile(const fs::path& path, int flags, std::string name)
        : name_(std::move(name)), descriptor_(path, flags, name_) {}

    [[nodiscard]] const std::string& name() const override { return name_; }

    [[nodiscard]] std::uint64_t size() const override {
        struct stat status {};
        if (::fstat(descriptor_.number(), &status) != 0) fail(name_, "read it");
        return static_cast<std::uint64_t>(status.st_size);
    }

    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const override {
        std::string bytes(count, '\0');
        std::size_t done = 0;
        while (done < count) {
            const ssize_t got = ::pread(descriptor_.number(), bytes.data() + done, count - done,
                                        static_cast<off_t>(offset + done));
            if (got == 0) break;
            if (got < 0 && errno != EINTR) fail(name_, "read it");
            done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
        }
        bytes.resize(done);
        return bytes;
    }

    void append(std::string_view bytes) override {
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor_.number(), bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) fail(name_, "write to it");
            bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
        }
    }

    void truncate(std::uint64_t size) override {
        if (::ftruncate(descriptor_.number(), static_cast<off_t>(size)) != 0) fail(name_, "shorten it");
    }

    void sync() override { descriptor_.sync(name_); }

    /// False if another process has the lock, or renamed the file while it had the lock.
    [[nodiscard]] bool lock_at(const fs::path& path) const {
        return descriptor_.lock(LOCK_EX, name_) && descriptor_.is_at(path);
    }

private:
    std::string name_;
    Descriptor descriptor_;
};

void sync_folder(const fs::path& folder) {
    const fs::path path = folder.empty() ? "." : folder;
    Descriptor(path, O_RDONLY | O_DIRECTORY, path.string()).sync(path.string());
}

/// Makes the folder and any missing parents, so that all of them would survive a power cut.
void create_folder_durably(const fs::path& path, const std::string& name) {
    std::error_code error;
    if (path.empty() || fs::is_directory(path, error)) return;
    create_folder_durably(path.parent_path(), name);
    fs::create_directory(path, error);
    if (error) fail(name, "make it a folder", error.value());
    sync_folder(path.parent_path());
}

class DiskFolder final : public Folder {
public:
    DiskFolder(const fs::path& path, bool exclusive) : path_(path), name_(path.string()) {
        create_folder_durably(path, name_);
        if (!exclusive) return;
        if (::access(path.c_str(), W_OK) != 0) fail(name_, "write to it");
        // The lock is on a file, since NFS does not share a lock on a folder.
        if (lock_.emplace(path / ".lock", O_RDWR | O_CREAT, (path / ".lock").string()).lock(LOCK_EX, name_))
            return;
        throw StorageError(
            fmt::format("{}: another server is using this folder. Stop it, or pass another folder", name_));
    }

    [[nodiscard]] const std::string& name() const override { return name_; }

    [[nodiscard]] std::vector<std::string> list() const override {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator entry(path_, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            names.push_back(entry->path().filename().string());
        }
        if (error && error != std::errc::no_such_file_or_directory) fail(name_, "list it", error.value());
        return names;
    }

    [[nodiscard]] bool contains(const std::string& file) const override {
        std::error_code ignored;
        return fs::exists(fs::symlink_status(path_ / file, ignored));
    }

    std::shared_ptr<File> open(const std::string& file) override {
        return std::make_shared<DiskFile>(path_ / file, O_RDONLY, (path_ / file).string());
    }

    std::shared_ptr<File> create(const std::string& file) override {
        // A journal that has lost its folder has lost its keyframes too, so its writes must go on failing.
        if (!lock_) create_folder_durably(path_, name_);
        std::shared_ptr<File> created = create_file(path_ / file);
        try {
            sync_folder(path_);
        } catch (const StorageError&) {
            remove(file);
            throw;
        }
        return created;
    }

    void rename(const std::string& from, const std::string& to) override {
        rename_durably(path_ / from, path_ / to);
    }
    bool remove(const std::string& file) noexcept override {
        try {
            if (::unlink((path_ / file).c_str()) != 0) return errno == ENOENT;
            sync_folder(path_);
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

private:
    fs::path path_;
    std::string name_;
    std::optional<Descriptor> lock_;
};

}  // namespace

std::shared_ptr<File> open_for_reading(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        throw StorageError(fmt::format("{}: this is a folder; pass a file", path.string()));
    }
    if (fs::is_other(path, ignored)) {
        return std::make_shared<MemoryFile>(path.string(), read_file(path, limits::scenario_bytes));
    }
    return std::make_shared<DiskFile>(path, O_RDONLY, path.string());
}

std::shared_ptr<File> create_file(const fs::path& path, const std::string& shown_name) {
    auto file = std::make_shared<DiskFile>(path, O_WRONLY | O_CREAT | O_APPEND,
                                           shown_name.empty() ? path.string() : shown_name);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return file;
    if (!file->lock_at(path)) fail_as_in_use(file->name());
    file->truncate(0);
    return file;
}

void check_not_in_use(const fs::path& path) {
    if (::access(path.c_str(), R_OK) != 0) return;
    if (!Descriptor(path, O_RDONLY, path.string()).lock(LOCK_SH, path.string()))
        fail_as_in_use(path.string());
}

void rename_durably(const fs::path& from, const fs::path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) fail(to.string(), "replace it");
    sync_folder(to.parent_path());
}

std::shared_ptr<Folder> open_disk_folder(const fs::path& path, bool exclusive) {
    return std::make_shared<DiskFolder>(path, exclusive);
}

}  // namespace aurasim

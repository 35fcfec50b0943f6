#pragma once

#include <map>
#include <mutex>

#include "server/record/disk/storage.hpp"

namespace aurasim {

class MemoryFile : public File {
public:
    explicit MemoryFile(std::string name, std::string bytes = {})
        : name_(std::move(name)), bytes_(std::move(bytes)) {}

    [[nodiscard]] const std::string& name() const override { return name_; }
    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const override {
        return bytes_.substr(std::min<std::uint64_t>(offset, bytes_.size()), count);
    }
    void append(std::string_view bytes) override { bytes_.append(bytes); }
    void truncate(std::uint64_t size) override { bytes_.resize(size); }
    void sync() override {}

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string name_;
    std::string bytes_;
};

/// Holds a server's saves when it is given no folder for them.
class MemoryFolder : public Folder {
public:
    [[nodiscard]] const std::string& name() const override { return name_; }

    [[nodiscard]] std::vector<std::string> list() const override {
        const std::scoped_lock lock(mutex_);
        std::vector<std::string> names;
        names.reserve(files_.size());
        for (const auto& entry : files_) names.push_back(entry.first);
        return names;
    }

    [[nodiscard]] bool contains(const std::string& file) const override {
        const std::scoped_lock lock(mutex_);
        return files_.contains(file);
    }

    std::shared_ptr<File> open(const std::string& file) override {
        const std::scoped_lock lock(mutex_);
        if (!files_.contains(file)) throw StorageError(file + ": no such file");
        return files_[file];
    }

    std::shared_ptr<File> create(const std::string& file) override {
        const std::scoped_lock lock(mutex_);
        return files_[file] = make_file(file);
    }

    void rename(const std::string& from, const std::string& to) override {
        const std::shared_ptr<File> moved = open(from);
        const std::scoped_lock lock(mutex_);
        files_.erase(from);
        files_[to] = moved;
    }

    bool remove(const std::string& file) noexcept override {
        const std::scoped_lock lock(mutex_);
        files_.erase(file);
        return true;
    }

protected:
    virtual std::shared_ptr<File> make_file(const std::string& file) {
        return std::make_shared<MemoryFile>(file);
    }

private:
    std::string name_ = "memory";
    mutable std::mutex mutex_;
    std::map<std::string, std::shared_ptr<File>> files_;
};

}  // namespace aurasim

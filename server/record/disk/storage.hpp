#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/error.hpp"

/// The disk as an interface, so that tests can fill it, stall it and cut its power.
namespace aurasim {

/// A failed read or write. The message names the file and the cause.
class StorageError : public InputError {
public:
    using InputError::InputError;
};

class File {
public:
    File() = default;
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    virtual ~File() = default;

    /// The name that error messages use.
    [[nodiscard]] virtual const std::string& name() const = 0;
    [[nodiscard]] virtual std::uint64_t size() const = 0;

    /// Returns fewer than `count` bytes only at the end of the file.
    [[nodiscard]] virtual std::string read(std::uint64_t offset, std::size_t count) const = 0;

    /// If it fails, some of the bytes may have been written.
    virtual void append(std::string_view bytes) = 0;
    virtual void truncate(std::uint64_t size) = 0;

    /// Returns once all that was written would survive a power cut.
    virtual void sync() = 0;
};

/// Safe to use from several threads. New names and renames are durable when the call returns.
class Folder {
public:
    Folder() = default;
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    virtual ~Folder() = default;

    [[nodiscard]] virtual const std::string& name() const = 0;
    [[nodiscard]] virtual std::vector<std::string> list() const = 0;

    [[nodiscard]] virtual bool contains(const std::string& file) const = 0;

    /// Opens the file for reading and for sync().
    virtual std::shared_ptr<File> open(const std::string& file) = 0;

    /// Creates the file, or empties it if it exists.
    virtual std::shared_ptr<File> create(const std::string& file) = 0;
    virtual void rename(const std::string& from, const std::string& to) = 0;

    /// False if the file is still there, or could come back after a power cut.
    virtual bool remove(const std::string& file) noexcept = 0;
};

}  // namespace aurasim

#include "server/lobby/save_store.hpp"

#include "server/record/disk/draft_file.hpp"
#include "server/record/disk/memory.hpp"
#include "server/record/format/save.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/digest.hpp"

namespace aurasim {
namespace {

std::uint64_t digest_of_blocks(const BlockIndex& index) {
    Digest digest(index.size());
    for (const Block& block : index.blocks()) digest.add(block.checksum);
    return digest.value();
}

}  // namespace

SaveStore::SaveStore(std::shared_ptr<Folder> folder, std::shared_ptr<const Ruleset> rules,
                     std::size_t max_saves)
    : folder_(folder ? std::move(folder) : std::make_shared<MemoryFolder>()),
      rules_(std::move(rules)),
      max_saves_(max_saves) {}

std::vector<std::string> SaveStore::names() const {
    std::vector<std::string> found;
    for (const std::string& file : folder_->list()) {
        const std::string name = file.substr(0, file.find('.'));
        if (is_valid_name(name) && file == file_of(name)) found.push_back(name);
    }
    std::ranges::sort(found);
    return found;
}

std::shared_ptr<File> SaveStore::open(const std::string& name) const {
    return is_valid_name(name) && folder_->contains(file_of(name)) ? folder_->open(file_of(name)) : nullptr;
}

std::optional<Save> SaveStore::load(const std::string& name) {
    const std::shared_ptr<File> file = open(name);
    if (!file) return std::nullopt;
    const BlockIndex index(file);
    const std::uint64_t digest = digest_of_blocks(index);
    if (const auto found = decoded_.find(name);
        found != decoded_.end() && found->second.file_digest == digest)
        return copy_of(found->second.save);

    Save save = load_save(index, rules_);
    constexpr std::size_t most_kept = 16;
    constexpr std::size_t small_world = 20'000;
    decoded_.erase(name);
    if (save.world.unit_count() + save.world.blight_span_count() > small_world) return save;
    if (decoded_.size() == most_kept) decoded_.clear();
    const auto kept = std::make_shared<const Save>(std::move(save));
    decoded_.emplace(name, Decoded{digest, kept});
    return copy_of(kept);
}

bool SaveStore::remove(const std::string& name) {
    if (!is_valid_name(name) || !folder_->contains(file_of(name))) return false;
    decoded_.erase(name);
    if (!folder_->remove(file_of(name)))
        throw StorageError(folder_->name() + "/" + file_of(name) + ": cannot remove it");
    return true;
}

bool SaveStore::store(const std::string& name, const Save& save) {
    const std::vector<std::string> existing = names();
    if (existing.size() >= max_saves_ && !std::ranges::binary_search(existing, name)) return false;
    DraftFile draft(*folder_, file_of(name));
    write_save(*draft.file(), save.world, save.header);
    draft.commit();
    return true;
}

}  // namespace aurasim

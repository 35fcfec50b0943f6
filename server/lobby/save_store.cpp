#include "server/lobby/save_store.hpp"

#include "server/record/draft_file.hpp"
#include "server/record/memory.hpp"
#include "server/record/save.hpp"
#include "server/runtime/names.hpp"

namespace aurasim {
namespace {

std::string save_file(const std::string& name) {
    return name + ".save";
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
        if (is_valid_name(name) && file == save_file(name)) found.push_back(name);
    }
    std::ranges::sort(found);
    return found;
}

std::optional<Save> SaveStore::load(const std::string& name) const {
    if (!std::ranges::binary_search(names(), name)) return std::nullopt;
    return load_save(BlockIndex(folder_->open(save_file(name))), rules_);
}

bool SaveStore::store(const std::string& name, const Save& save) {
    const std::vector<std::string> existing = names();
    if (existing.size() >= max_saves_ && !std::ranges::binary_search(existing, name)) return false;
    DraftFile draft(*folder_, save_file(name));
    write_save(*draft.file(), save.world, save.header);
    draft.commit();
    return true;
}

}  // namespace aurasim

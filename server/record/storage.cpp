#include "server/record/storage.hpp"

namespace aurasim {

void replace_file(Folder& folder, const std::string& file, const std::function<void(File&)>& write) {
    const std::string temporary = file + ".part";
    try {
        const std::shared_ptr<File> draft = folder.create(temporary);
        write(*draft);
        draft->sync();
        folder.rename(temporary, file);
    } catch (...) {
        folder.remove(temporary);
        throw;
    }
}

}  // namespace aurasim

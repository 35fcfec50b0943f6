#include "sim/base/large_array.hpp"

#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "sim/base/prefetch.hpp"

namespace aurasim {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
        madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
}

void* allocate_pages(std::size_t bytes) {
    void* memory = ::operator new(bytes, alignment_for(bytes));
    ask_for_huge_pages(memory, bytes);
    return memory;
}

void free_pages(void* memory, std::size_t bytes) noexcept {
    ::operator delete(memory, alignment_for(bytes));
}

}  // namespace aurasim

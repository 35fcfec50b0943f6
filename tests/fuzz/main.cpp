// libFuzzer's entry. AURASIM_FUZZ_TARGET names the target, and the first folder among the arguments gets its
// seeds. scripts/fuzz runs them all.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "server/cli/inputs.hpp"
#include "server/wire/json/json.hpp"
#include "tests/support/fuzz_targets.hpp"

namespace {

const aurasim::test::FuzzTarget* chosen = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    aurasim::silence_protobuf();
    for (const aurasim::test::FuzzTarget& target : aurasim::test::fuzz_targets()) {
        if (target.name == aurasim::environment("AURASIM_FUZZ_TARGET")) chosen = &target;
    }
    if (chosen == nullptr) {
        for (const aurasim::test::FuzzTarget& target : aurasim::test::fuzz_targets()) {
            std::cout << target.name << '\n' << std::flush;
        }
        std::_Exit(0);
    }
    for (const char* argument : std::span(*argv, static_cast<std::size_t>(*argc))) {
        if (!std::filesystem::is_directory(argument)) continue;
        int number = 0;
        for (const std::string& seed : chosen->seeds()) {
            std::ofstream(std::filesystem::path(argument) / ("seed-" + std::to_string(++number))) << seed;
        }
        break;
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosen->run({reinterpret_cast<const char*>(data), size});
    } catch (const aurasim::InputError& refusal) {
        if (*refusal.what() == '\0') std::abort();
    }
    return 0;
}

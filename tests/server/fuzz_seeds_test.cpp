#include "tests/support/catch.hpp"
#include "tests/support/fuzz_targets.hpp"

namespace aurasim::test {

TEST_CASE("every fuzz target accepts its seeds, so that fuzzing starts from deep inside") {
    for (const FuzzTarget& target : fuzz_targets()) {
        INFO(target.name);
        for (const std::string& seed : target.seeds()) CHECK_NOTHROW(target.run(seed));
    }
}

}  // namespace aurasim::test

#pragma once

#include <array>
#include <string_view>

#include "tests/support/world/workloads.hpp"

/// The workloads that the benchmarks time.
namespace aurasim::bench {

inline constexpr std::size_t million = 1'000'000;

struct Case {
    std::string_view name;
    test::Shape shape;
    std::size_t units;
    unsigned threads = 1;
};

inline constexpr auto cases = std::to_array<Case>({
    {"melee", test::Shape::melee, 1000},
    {"melee, 2 threads", test::Shape::melee, 1000, 2},
    {"armies 10k", test::Shape::armies, 10'000},
    {"armies 100k", test::Shape::armies, 100'000},
    {"armies 1M", test::Shape::armies, million},
    {"armies 1M, 2 threads", test::Shape::armies, million, 2},
    {"pile", test::Shape::pile, 10'000},
    {"calm", test::Shape::calm, million},
    {"custom", test::Shape::custom, 100'000},
    {"churn", test::Shape::churn, 100'000},
    {"battle", test::Shape::battle, 100'000},
    {"battle 1M", test::Shape::battle, million},
    {"crowd 2k", test::Shape::crowd, 2000},
    {"crowd 20k", test::Shape::crowd, 20'000},
    {"camp 2k", test::Shape::camp, 2000},
    {"camp 20k", test::Shape::camp, 20'000},
    {"retail 100k", test::Shape::retail_armies, 100'000},
    {"retail 1M", test::Shape::retail_armies, million},
    {"war", test::Shape::war, 100'000},
    {"war 1M", test::Shape::war, million},
});

}  // namespace aurasim::bench

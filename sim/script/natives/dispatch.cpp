#include "sim/script/natives/dispatch.hpp"

#include "sim/base/encoding.hpp"

namespace aurasim::script {
namespace {

const std::unordered_map<std::string_view, const Native*>& all_natives() {
    static const auto all = [] {
        std::unordered_map<std::string_view, const Native*> by_name;
        for (const std::span<const Native> table :
             {maths_natives(), place_natives(), storage_natives(), trigger_natives(), player_natives(),
              unit_natives(), hero_natives(), item_natives(), group_natives()}) {
            for (const Native& native : table) by_name.emplace(native.name, &native);
        }
        return by_name;
    }();
    return all;
}

/// A row whose name has a star stands for a whole family, such as SaveUnitHandle and SaveItemHandle.
const Native* find_native(std::string_view name) {
    if (name.starts_with("Convert")) name = "Convert*";
    if (name.starts_with("ChooseRandom")) name = "ChooseRandom*";
    if (name.starts_with("Save") && name.ends_with("Handle")) name = "Save*Handle";
    if (name.starts_with("Load") && name.ends_with("Handle")) name = "Load*Handle";
    const auto found = all_natives().find(name);
    return found == all_natives().end() ? nullptr : found->second;
}

}  // namespace

void declare_natives(Program& program) {
    // Sorted, since the order in which functions are made decides the order of Lua's `pairs`.
    for (const auto& [name, native] : std::map(all_natives().begin(), all_natives().end())) {
        if (name.find('*') == std::string_view::npos) program.function_named(name, program.symbols[name]);
    }
}

Value NativeDispatch::call(std::int32_t function, std::span<const Value> arguments) {
    constexpr std::uint64_t cost_of_a_call = 4;
    constexpr std::uint64_t cost_of_a_missing_handle = 200;
    stage_.budget.spend(cost_of_a_call);
    const Function& declared = program_.functions[static_cast<std::size_t>(function)];
    Bound& bound = bound_[static_cast<std::size_t>(function)];
    if (bound.native == nullptr && bound.skipped_calls == nullptr) {
        bound.native = find_native(declared.name);
        if (bound.native == nullptr)
            bound.skipped_calls = &stage_.result.skipped[valid_utf8(declared.name, limits::name_bytes)];
    }
    if (bound.native == nullptr) {
        ++*bound.skipped_calls;
        return answer_when_skipped(declared);
    }
    const Call call{stage_, arguments};
    Value result;
    try {
        std::visit(
            [&]<class Result>(Native::Body<Result> body) {
                if constexpr (std::is_void_v<Result>)
                    body(call);
                else
                    result = Value::of(body(call));
            },
            bound.native->body);
    } catch (const MissingHandle&) {
        stage_.budget.spend(cost_of_a_missing_handle);
    }
    return declared.is_declared ? result.as(declared.returns) : result;
}

Value NativeDispatch::answer_when_skipped(const Function& function) {
    if (function.returns == Value::Kind::string) return stage_.strings.add("");
    // A loop may run until such a native gives null.
    const bool only_reads =
        function.name.find("Get") != std::string_view::npos || function.name.starts_with("Load");
    return function.returns == Value::Kind::handle && !only_reads ? stage_.make<Object>().handle
                                                                  : Value().as(function.returns);
}

}  // namespace aurasim::script

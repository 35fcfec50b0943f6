#pragma once

#include "sim/script/budget.hpp"

#include <exception>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace aurasim::script {

/// A Lua state that reaches nothing outside itself, and that a Budget bounds.
///
/// Lua raises errors by longjmp, which skips destructors, and C++ exceptions must not pass through Lua. So
/// C++ enters Lua only through protect(), and Lua enters C++ only through guard(). An exception is parked
/// while Lua unwinds, and is thrown again on the other side.
class Sandbox {
public:
    explicit Sandbox(Budget& budget);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* lua);

    /// Runs `work(lua)`, which may raise Lua errors, and so must hold nothing that has a destructor. Throws
    /// ThreadEnd for such an error.
    template <class Work>
    void protect(Work work) {
        protect(&work, [](void* closure, lua_State* lua) { (*static_cast<Work*>(closure))(lua); });
    }

    /// For a C function that Lua has called: runs `work()`, which may throw, and may use Lua only through
    /// protect().
    template <class Work>
    void guard(lua_State* lua, Work work) {
        lua_State* const outer = std::exchange(running_, lua);
        try {
            if (!parked_) work();
        } catch (...) {
            parked_ = std::current_exception();
        }
        running_ = outer;
        if (parked_) raise(lua);
    }

    /// Calls the function on top of the stack in a coroutine, so that it may yield, which counts as a wait.
    /// It replaces the function by its result. Use it within protect().
    void call_as_thread(lua_State* lua);

    /// Runs the prelude, which needs the natives. `variable_changed` is called with a name and a value.
    static void prepare_libraries(lua_State* lua, lua_CFunction variable_changed);

    /// Pushes the text as a function. If it does not parse, it pushes the reason and returns false.
    bool compile(lua_State* lua, std::string_view text, const char* name);

    [[nodiscard]] bool is_stopping() const { return parked_ != nullptr || is_out_of_memory_; }
    /// In instructions. A walk also passes a table's empty cells, and Lua does not tell how many those are.
    [[nodiscard]] double worst_cost_of_a_walk() const { return static_cast<double>(largest_block_) / 256; }
    [[nodiscard]] Budget& budget() const { return budget_; }
    /// A number that is higher for a table, a function or a coroutine that was made later.
    static std::uint64_t age_of(lua_State* lua, int index);

private:
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
    static void count_instructions(lua_State* lua, lua_Debug* /*where*/);
    void protect(void* closure, void (*call)(void*, lua_State*));
    [[noreturn]] static void raise(lua_State* lua);

    Budget& budget_;
    std::exception_ptr parked_;
    bool is_out_of_memory_ = false;
    std::size_t refused_size_ = 0;
    std::uint64_t objects_ = 0;
    std::uint64_t owed_ = 0;  // Instructions for what the allocator has done since the last count.
    std::size_t longest_string_ = 0;
    std::size_t largest_block_ = 0;  // Other than a string.
    std::span<std::byte> state_;
    std::string chunk_;
    lua_State* main_;
    lua_State* running_;
};

}  // namespace aurasim::script

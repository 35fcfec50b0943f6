#include "sim/script/lua/sandbox.hpp"

#include "sim/script/lua/helpers.hpp"
#include "sim/script/lua/narrow_integers.hpp"
#include "sim/script/lua/prelude.hpp"

#include <cstdlib>
#include <cstring>

namespace aurasim::script {
namespace {

static_assert(LUA_VERSION_NUM == 503,
              "maps are written for Lua 5.3, and narrow_integers() knows only its code");

constexpr int instructions_a_count = 200;

/// It lies before each block that Lua is given. The age orders the keys of a table for `pairs`.
struct alignas(16) BlockHeader {
    std::uint64_t age;
};

const char spare_thread_key = 0;

/// Lua seeds the hash of its strings from addresses and the time, and offers no way to choose the seed. That
/// hash decides when a table grows, and so what `#` gives for a list with holes. This sets the seed in a
/// state that has made no string yet. In Lua 5.3 the seed lies ten words after the allocator's address.
void fix_hash_seed(std::span<std::byte> state, lua_Alloc allocator) {
    constexpr std::size_t distance = 10 * sizeof(void*);
    for (std::size_t at = 0; at + distance + sizeof(unsigned) <= state.size(); at += sizeof(void*)) {
        if (std::memcmp(&state[at], static_cast<const void*>(&allocator), sizeof allocator) != 0) continue;
        std::memset(&state[at + distance], 0, sizeof(unsigned));
        return;
    }
}

}  // namespace

Sandbox::Sandbox(Budget& budget) : budget_(budget), main_(lua_newstate(allocate, this)), running_(main_) {
    if (main_ == nullptr) Budget::refuse_memory();
    // Lua then collects only when memory runs out. So weak tables do not depend on when it does.
    lua_gc(main_, LUA_GCSTOP, 0);
    lua_sethook(main_, count_instructions, LUA_MASKCOUNT, instructions_a_count);
}

Sandbox::~Sandbox() {
    lua_close(main_);
}

Sandbox& Sandbox::of(lua_State* lua) {
    void* sandbox = nullptr;
    lua_getallocf(lua, &sandbox);
    return *static_cast<Sandbox*>(sandbox);
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc,cppcoreguidelines-owning-memory): Lua asks for realloc().
void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
    constexpr std::size_t overhead = 2 * sizeof(BlockHeader);
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    BlockHeader* header = block == nullptr ? nullptr : static_cast<BlockHeader*>(block) - 1;
    // For a new block, `old_size` is the type of the object.
    const std::size_t held = block == nullptr ? 0 : old_size + overhead;
    if (size == 0) {
        self.budget_.give_back_memory(held);
        std::free(header);
        return nullptr;
    }
    // After a refusal Lua collects its garbage and asks for the same again. Anything else means that it gave
    // up.
    const bool grows = size + overhead > held;
    const std::size_t refused = grows ? std::exchange(self.refused_size_, 0) : 0;
    self.is_out_of_memory_ = self.is_out_of_memory_ || (refused != 0 && refused != size);
    if (grows &&
        (size > limits::script_memory_bytes || !self.budget_.has_memory_for(size + overhead - held))) {
        self.owed_ += limits::script_instructions / 10;
        self.is_out_of_memory_ = self.is_out_of_memory_ || refused != 0;
        self.refused_size_ = size;
        return nullptr;
    }
    // The first block is the state, which fix_hash_seed() searches.
    header = static_cast<BlockHeader*>(self.objects_ == 0 ? std::calloc(1, sizeof(BlockHeader) + size)
                                                          : std::realloc(header, sizeof(BlockHeader) + size));
    if (header == nullptr) return nullptr;
    self.budget_.give_back_memory(held);
    self.budget_.take_memory(size + overhead);
    if (block == nullptr) header->age = ++self.objects_;
    if (block == nullptr && old_size == LUA_TSTRING)
        self.longest_string_ = std::max(self.longest_string_, size);
    if (block != nullptr || old_size != LUA_TSTRING)
        self.largest_block_ = std::max(self.largest_block_, size);
    if (self.objects_ == 1) self.state_ = {reinterpret_cast<std::byte*>(header + 1), size};
    if (self.objects_ == 2 && block == nullptr) fix_hash_seed(self.state_, allocate);
    self.owed_ += 2 + size / 64;
    return header + 1;
}
// NOLINTEND(cppcoreguidelines-no-malloc,cppcoreguidelines-owning-memory)

std::uint64_t Sandbox::age_of(lua_State* lua, int index) {
    const void* block = lua_topointer(lua, index);
    if (lua_isthread(lua, index)) block = lua_getextraspace(lua_tothread(lua, index));
    if (lua_iscfunction(lua, index) != 0) {
        // A function of Lua's library is no object. Where the library lies changes, but not the order within
        // it.
        if (lua_getupvalue(lua, index, 1) == nullptr)
            return reinterpret_cast<std::uintptr_t>(block) | std::uint64_t{1} << 63U;
        lua_pop(lua, 1);
    }
    return (static_cast<const BlockHeader*>(block) - 1)->age;
}

void Sandbox::count_instructions(lua_State* lua, lua_Debug* /*where*/) {
    Sandbox& self = of(lua);
    self.guard(lua, [&] {
        if (self.is_out_of_memory_) Budget::refuse_memory();
        // One instruction can compare or convert a whole string, so all cost more once there is a huge one.
        self.budget_.spend(instructions_a_count * (1 + self.longest_string_ / 4096) +
                           std::exchange(self.owed_, 0));
    });
}

void Sandbox::raise(lua_State* lua) {
    lua_pushnil(lua);
    lua_error(lua);
    std::abort();
}

void Sandbox::protect(void* closure, void (*call)(void*, lua_State*)) {
    std::pair work(closure, call);
    lua_State* const lua = running_;
    if (lua_checkstack(lua, 2) == 0) throw ThreadEnd{"Lua's stack overflows"};
    lua_pushcfunction(lua, [](lua_State* inner) {
        const auto* given = static_cast<decltype(work)*>(lua_touserdata(inner, 1));
        given->second(given->first, inner);
        return 0;
    });
    lua_pushlightuserdata(lua, &work);
    const bool has_failed = lua_pcall(lua, 1, 0, 0) != LUA_OK;
    const std::string error =
        has_failed && lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error with no message";
    if (has_failed) lua_pop(lua, 1);
    if (is_out_of_memory_) Budget::refuse_memory();
    if (parked_) std::rethrow_exception(std::exchange(parked_, nullptr));
    if (has_failed) throw ThreadEnd{error};
    budget_.spend(std::exchange(owed_, 0));
}

void Sandbox::call_as_thread(lua_State* lua) {
    // Nothing is collected, so a coroutine that has ended well is kept for the next thread.
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &spare_thread_key) != LUA_TTHREAD) {
        lua_pop(lua, 1);
        lua_newthread(lua);
    }
    lua_State* const thread = lua_tothread(lua, -1);
    lua_pushboolean(lua, 0);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &spare_thread_key);
    lua_insert(lua, -2);
    lua_xmove(lua, thread, 1);
    const int status = lua_resume(thread, lua, 0);
    if (status == LUA_YIELD) guard(lua, [] { throw ThreadEnd(); });
    if (status == LUA_OK) lua_settop(thread, 1);
    lua_xmove(thread, lua, 1);
    if (status != LUA_OK) lua_error(lua);
    lua_insert(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &spare_thread_key);
}

bool Sandbox::compile(lua_State* lua, std::string_view text, const char* name) {
    guard(lua, [&] { budget_.spend(text.size()); });
    if (luaL_loadbufferx(lua, text.data(), text.size(), name, "t") != LUA_OK) return false;
    guard(lua, [&] {
        std::string dumped;
        lua_dump(
            lua,
            [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* into) {
                static_cast<std::string*>(into)->append(static_cast<const char*>(bytes), size);
                return 0;
            },
            &dumped, 0);
        chunk_ = narrow_integers(dumped);
    });
    lua_pop(lua, 1);
    return luaL_loadbufferx(lua, chunk_.data(), chunk_.size(), name, "b") == LUA_OK;
}

void Sandbox::prepare_libraries(lua_State* lua, lua_CFunction variable_changed) {
    for (const luaL_Reg& library : {luaL_Reg{"_G", luaopen_base},
                                    {"coroutine", luaopen_coroutine},
                                    {"table", luaopen_table},
                                    {"string", luaopen_string},
                                    {"math", luaopen_math},
                                    {"utf8", luaopen_utf8}}) {
        luaL_requiref(lua, library.name, library.func, 1);
        lua_pop(lua, 1);
    }
    give_booleans_their_metamethods(lua);
    if (luaL_loadbufferx(lua, prelude.data(), prelude.size(), "=aurasim", "t") != LUA_OK) lua_error(lua);
    push_helpers(lua);
    lua_pushcfunction(lua, variable_changed);
    lua_setfield(lua, -2, "variable_changed");
    lua_call(lua, 1, 0);
}

}  // namespace aurasim::script

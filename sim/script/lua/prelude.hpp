#pragma once

#include <string_view>

namespace aurasim::script {

/// Turns Lua's libraries into those of a map: without files and clocks, bounded, and the same in every run.
/// It gets a table of the host's helpers, which the map never sees.
inline constexpr std::string_view prelude = R"lua(
local host = ...
local error, rawget, rawset, select, type = error, rawget, rawset, select, type
local abs, min, tonumber = math.abs, math.min, tonumber
local spend, metatable_of = host.spend, host.metatable_of
local function nothing() end

dofile, loadfile, string.dump = nil, nil, nil
print, collectgarbage = nothing, function() return 0 end
os = {
  clock = function() return 0.0 end,
  time = function() return 1577836800 end,
  difftime = function(later, earlier) return later - (earlier or 0) + 0.0 end,
  date = function(format)
    format = (format or "%c"):gsub("^!", "")
    if format == "*t" then
      return {year = 2020, month = 1, day = 1, hour = 0, min = 0, sec = 0, wday = 4, yday = 1, isdst = false}
    end
    local parts = {Y = "2020", y = "20", m = "01", d = "01", H = "00", M = "00", S = "00", x = "01/01/20",
                   X = "00:00:00", c = "Wed Jan  1 00:00:00 2020", ["%"] = "%"}
    return (format:gsub("%%(.)", parts))
  end,
}

math.maxinteger, math.mininteger = 2147483647, -2147483648
local random_integer, random_real, set_seed = GetRandomInt, GetRandomReal, SetRandomSeed
math.randomseed = function(seed) set_seed(seed) end
math.random = function(low, high)
  if low == nil then return random_real(0, 1) end
  if high == nil then low, high = 1, low end
  if low > high then error("bad argument to 'random' (interval is empty)", 2) end
  return random_integer(low, high)
end

-- A wait and a limit pass through whatever catches errors.
local stopping, raw_pcall, raw_xpcall, raw_resume = host.stopping, pcall, xpcall, coroutine.resume
local function unless_stopping(...)
  if stopping() then error("the thread has ended", 0) end
  return ...
end
pcall = function(...) return unless_stopping(raw_pcall(...)) end
coroutine.resume = function(...) return unless_stopping(raw_resume(...)) end
-- Lua counts no instructions of a handler for an error that its count has raised.
xpcall = function(body, handler, ...)
  return unless_stopping(raw_xpcall(body, function(...) if not stopping() then return handler(...) end end, ...))
end

local compile, concat = host.compile, table.concat
load = function(chunk, name, _, ...)
  if type(chunk) == "function" then
    local pieces = {}
    for piece in chunk do
      if piece == "" then break end
      pieces[#pieces + 1] = piece
    end
    chunk = concat(pieces)
  end
  return compile(chunk, name or "=(load)", ...)
end

-- No table is ever finalised.
local raw_setmetatable = setmetatable
setmetatable = function(object, metatable)
  if type(metatable) ~= "table" or rawget(metatable, "__gc") == nil then return raw_setmetatable(object, metatable) end
  local finaliser = rawget(metatable, "__gc")
  rawset(metatable, "__gc", nil)
  raw_setmetatable(object, metatable)
  rawset(metatable, "__gc", finaliser)
  return object
end

-- Keys come in a fixed order: numbers, strings, booleans, and then objects by age.
local sorted_keys, first_key, orders = host.sorted_keys, host.first_key, {}
next = function(object, key)
  if key == nil then
    orders[object] = nil
    key = first_key(object)
    if key == nil then return nil end
    return key, rawget(object, key)
  end
  local order = orders[object]
  if order == nil or order.places[key] == nil then
    order = {keys = sorted_keys(object, key), places = {}}
    for place = 1, #order.keys do order.places[order.keys[place]] = place end
    orders[object] = order
  end
  for place = order.places[key] + 1, #order.keys do
    local value = rawget(object, order.keys[place])
    if value ~= nil then return order.keys[place], value end
  end
  orders[object] = nil
  return nil
end
local ordered_next = next
pairs = function(object)
  local metatable = metatable_of(object)
  local own = metatable and rawget(metatable, "__pairs")
  if own then return own(object) end
  if type(object) ~= "table" then error("bad argument #1 to 'pairs' (table expected, got " .. type(object) .. ")", 2) end
  return ordered_next, object, nil
end

-- Lua's own sort takes its pivots from the clock. This one merges, and keeps equal items in their order.
table.sort = function(list, is_before)
  is_before = is_before or function(left, right) return left < right end
  local count, from, into, width = #list, {}, {}, 1
  for index = 1, count do from[index] = list[index] end
  while width < count do
    for start = 1, count, 2 * width do
      local left, right = start, start + width
      local left_end, right_end = right, right + width > count and count + 1 or right + width
      for index = start, right_end - 1 do
        if left < left_end and (right >= right_end or not is_before(from[right], from[left])) then
          into[index], left = from[left], left + 1
        else
          into[index], right = from[right], right + 1
        end
      end
    end
    from, into, width = into, from, 2 * width
  end
  for index = 1, count do list[index] = from[index] end
end

-- An object is named by a count, and not by its address.
local raw_tostring, raw_format, pack, unpack = tostring, string.format, table.pack, table.unpack
local is_object, numbers, named = {table = true, ["function"] = true, thread = true, userdata = true}, {}, 0
local function text_of(value)
  local metatable = metatable_of(value)
  if not is_object[type(value)] or (metatable and rawget(metatable, "__tostring")) then return raw_tostring(value) end
  if numbers[value] == nil then
    named = named + 1
    numbers[value] = named
  end
  local name = metatable and rawget(metatable, "__name")
  return raw_format("%s: %08X", type(name) == "string" and name or type(value), numbers[value])
end
tostring = text_of
local gmatch, gsub, find = string.gmatch, string.gsub, string.find
string.format = function(format, ...)
  local values, index = pack(...), 0
  for letter in gmatch(format, "%%[-+ #%d.]*(.?)") do
    index = index + (letter == "%" and 0 or 1)
    if letter == "x" or letter == "X" or letter == "o" then values[index] = false % values[index] end
    if is_object[type(values[index])] then values[index] = text_of(values[index]) end
  end
  return raw_format(format, unpack(values, 1, values.n))
end

-- The library gives 32-bit integers too. `false ^ n` wraps an integer, and `false % n` gives its low bits.
local function fits(number) return (false ^ number) == number end
local function whole_if_it_fits(number) return fits(number) and number or number + 0.0 end
local floor, ceil, tointeger = math.floor, math.ceil, math.tointeger
math.abs = function(number) return false ^ abs(number) end
math.floor = function(number) return whole_if_it_fits(floor(number)) end
math.ceil = function(number) return whole_if_it_fits(ceil(number)) end
math.tointeger = function(number)
  number = tointeger(number)
  return number and fits(number) and number or nil
end
_G.tonumber = function(text, base)
  if type(text) ~= "string" then return tonumber(text, base) end
  spend(#text)
  local number = tonumber(text, base)
  if number == nil or base or find(text, "[xX]") then return false ^ number end
  return whole_if_it_fits(number)
end
for _, name in ipairs({"pack", "unpack", "packsize"}) do
  local raw = string[name]
  string[name] = function(format, ...)
    spend(#format)
    return raw((gsub(gsub(format, "I(%d*)", {[""] = "i4", ["4"] = "i4"}), "[jJ]", "i4")), ...)
  end
end

-- These can loop for long within one call, so each is paid for first.
local function pay_for(library, name, cost_of)
  local raw = library[name]
  library[name] = function(...)
    spend(cost_of(...))
    return raw(...)
  end
end
local function real(number) return (tonumber(number) or 0) + 0.0 end
local function span(list, first, last)
  return real(last or type(list) == "table" and #list) - real(first or 1)
end
local search = host.cost_of_search
pay_for(string, "find", function(text, pattern, start, plain) return search(text, pattern, start, plain, false) end)
pay_for(string, "match", function(text, pattern, start) return search(text, pattern, start, false, false) end)
pay_for(string, "gmatch", function(text, pattern) return search(text, pattern, 1, false, true) end)
pay_for(string, "gsub", function(text, pattern, with)
  return search(text, pattern, 1, false, true) * (type(with) == "string" and 1 + #with / 64 or 1)
end)
pay_for(string, "rep", function(_, count) return real(count) / 8 end)
pay_for(string, "byte", function(_, first, last) return last and min(abs(real(last) - real(first)), 1e6) or 0 end)
for _, name in ipairs({"len", "offset", "codepoint"}) do
  pay_for(utf8, name, function(text) return type(text) == "string" and #text / 4 or 0 end)
end
pay_for(table, "concat", function(list, _, first, last) return span(list, first, last) end)
pay_for(table, "unpack", span)
pay_for(table, "move", span)

-- These read a list's length once, since __len could give a larger one after the cost was paid.
local move = table.move
table.insert = function(list, ...)
  local past, place, value = #list + 1, ...
  if select("#", ...) == 1 then place, value = past, place end
  if place < 1 or place > past then error("bad argument #2 to 'insert' (position out of bounds)", 2) end
  if place < past then move(list, place, past - 1, place + 1) end
  list[place] = value
end
table.remove = function(list, place)
  local last = #list
  place = place or last
  if place ~= last and (place < 1 or place > last + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 2)
  end
  local value = list[place]
  if place < last then move(list, place + 1, last, place) end
  list[place < last and last or place] = nil
  return value
end

function FourCC(id) return (string.unpack(">i4", id)) end
function __jarray(default) return setmetatable({}, {__index = function() return default end}) end

-- The editor keeps the variables that triggers watch in this table.
local watched, variable_changed = {}, host.variable_changed
globals = setmetatable({}, {
  __index = watched,
  __newindex = function(_, name, value)
    local old = watched[name]
    watched[name] = value
    if old ~= value then variable_changed(name, value) end
  end,
  __call = function(self, declare) declare(self) end,
})
)lua";

}  // namespace aurasim::script

--- Luau's `table` library, which warns where Lua 5.4's or FreeKill's would do something else.
local globals, engine = ...
local tables, warn, metamethod = globals.table, engine.warn, engine.metamethod
local type, select, rawlen, getmetatable = type, select, rawlen, getmetatable

--- Warns if Lua 5.4 would go through one of the list's metamethods.
---@param list any
---@param last any The last index to be read, if the call gives one.
local function check_metamethods(list, last)
  local reads_past_end = type(last) == "number" and last > rawlen(list)
  local is_indirect = metamethod(list, "__len")
    or metamethod(list, "__newindex")
    or (reads_past_end and metamethod(list, "__index"))
  if is_indirect then
    warn(
      "the `table` library doesn't call `__len`, `__index` or `__newindex`",
      "`table` 库不会调用 `__len`、`__index` 或 `__newindex`",
      "pass a plain list, or write a loop",
      "请传入普通的列表，或自己写循环"
    )
  end
end

--- Warns of a position that Lua 5.4 would refuse.
---@param list any
---@param position any
local function check_position(list, position)
  if type(list) == "table" and type(position) == "number" and (position < 1 or position > rawlen(list) + 1) then
    warn(
      "this position is outside the list, which Lua 5.4 would refuse",
      "此位置超出了列表的范围，Lua 5.4 会报错",
      "positions go from 1 to `#list + 1`",
      "位置应在 1 到 `#list + 1` 之间"
    )
  end
end

--- Which argument of each function is the last index that it reads. 0 is for none.
local LAST_INDEX = { concat = 4, insert = 0, move = 3, remove = 0, sort = 0, unpack = 3 }

for name, last_index in pairs(LAST_INDEX) do
  local original = tables[name]
  tables[name] = function(...)
    local list, position = ...
    if type(list) == "table" and getmetatable(list) ~= nil then
      check_metamethods(list, last_index > 0 and select(last_index, ...))
    end
    if name == "remove" then
      if position ~= nil and position ~= 0 then
        check_position(list, position)
      end
      -- Luau returns no value at all for an empty list.
      return (original(...))
    end
    if name == "insert" and select("#", ...) > 2 then
      check_position(list, position)
    end
    return original(...)
  end
end
globals.unpack = tables.unpack

local find = tables.find

--- Given a test, this finds an item as FreeKill does. Given anything else, it finds that value's index.
function tables.find(list, wanted, start)
  local index = find(list, wanted, start)
  if index or type(wanted) ~= "function" then
    return index
  end
  -- In a list of functions, a function is one more value to look for.
  for _, item in ipairs(list) do
    if type(item) == "function" then
      return nil
    end
  end
  for position, item in ipairs(list) do
    if wanted(item, position, list) then
      return item
    end
  end
  return nil
end

local clone = tables.clone

function tables.clone(original)
  local copy = clone(original)
  for _, value in next, copy do
    if type(value) == "table" then
      warn(
        "`table.clone` shares the inner tables with the original, where FreeKill copies them",
        "`table.clone` 的结果与原表共用内层的表，而新月杀会复制它们",
        "use `table.simpleClone` to copy them too",
        "要连内层的表一起复制，请用 `table.simpleClone`"
      )
      break
    end
  end
  return copy
end

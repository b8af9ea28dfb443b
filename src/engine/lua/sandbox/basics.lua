--- The basic functions and `math`, as Lua 5.4 has them.
local globals, engine = ...
local warn, metatable_of, list_metatable = engine.warn, engine.metatable_of, engine.list_metatable
local type, rawget, getmetatable = type, rawget, getmetatable

--- Lua follows `__index` through this many tables.
local LONGEST_CHAIN = 100

--- A metamethod that a script has given to a value.
---@param value any
---@param name string
---@return any
local function metamethod(value, name)
  local shown = type(value) == "table" and getmetatable(value)
  if type(value) ~= "table" or shown == nil or rawequal(shown, list_metatable) then
    return nil
  end
  return rawget(metatable_of(value), name)
end
engine.metamethod = metamethod

local plain_pairs, metered_next = globals.pairs, globals.next

function globals.pairs(subject)
  if type(subject) ~= "table" then
    return plain_pairs(subject)
  end
  local custom = getmetatable(subject) ~= nil and metamethod(subject, "__pairs")
  if custom then
    local iterator, state, first = custom(subject)
    return iterator, state, first
  end
  return metered_next, subject, nil
end

local plain_ipairs = globals.ipairs
local next_own_item = plain_ipairs({})

local function next_inherited_item(list, index)
  local item = list[index + 1]
  if item == nil then
    return nil
  end
  return index + 1, item
end

--- An `__index` function is left out, since one that gives a default would never let the loop end.
---@param list table
---@return function
local function item_iterator(list)
  local iterator = next_own_item
  local parent = list
  for _ = 1, LONGEST_CHAIN do
    parent = metamethod(parent, "__index")
    if type(parent) ~= "table" then
      break
    end
    iterator = next_inherited_item
  end
  if parent == nil then
    return iterator
  end
  warn(
    "`ipairs` doesn't call an `__index` function",
    "`ipairs` 不会调用 `__index` 函数",
    "write `for i = 1, count do` and read `list[i]`",
    "请写作 `for i = 1, count do` 并读取 `list[i]`"
  )
  return next_own_item
end

function globals.ipairs(list)
  if type(list) ~= "table" then
    return plain_ipairs(list)
  end
  local shown = getmetatable(list)
  if shown == nil or rawequal(shown, list_metatable) then
    return next_own_item, list, 0
  end
  return item_iterator(list), list, 0
end

local plain_setmetatable, note_metatable = globals.setmetatable, engine.note_metatable

function globals.setmetatable(subject, meta)
  note_metatable()
  if type(meta) == "table" and (rawget(meta, "__gc") or rawget(meta, "__close")) then
    warn(
      "`__gc` and `__close` are never called",
      "`__gc` 和 `__close` 永远不会被调用",
      "call the function yourself, or use `lasts`",
      "请自行调用该函数，或使用 `lasts`"
    )
  end
  if type(meta) == "table" and rawget(meta, "__name") and not rawget(meta, "__tostring") then
    warn(
      "`tostring` doesn't use `__name`",
      "`tostring` 不会使用 `__name`",
      "write a `__tostring`",
      "请编写 `__tostring`"
    )
  end
  return plain_setmetatable(subject, meta)
end

local plain_error = globals.error

--- Only a string gets a position, and this function isn't counted as a level.
function globals.error(value, level)
  level = level or 1
  local has_position = type(value) == "string" and level ~= 0
  plain_error(value, has_position and level + 1 or 0)
end

function globals.assert(...)
  local condition, message = ...
  if condition then
    return ...
  end
  if message == nil then
    message = "assertion failed!"
  end
  plain_error(message, 0)
end

local protected_call = globals.pcall

local function handled(handler, succeeded, ...)
  if succeeded then
    return true, ...
  end
  local _, result = protected_call(handler, (...))
  return false, result
end

function globals.xpcall(body, handler, ...)
  if type(handler) ~= "function" then
    engine.refuse("the second argument of `xpcall` must be a function", "`xpcall` 的第二个参数必须是函数")
  end
  return handled(handler, protected_call(body, ...))
end

local metered_tonumber = globals.tonumber
local LARGEST_EXACT_INTEGER = 2 ^ 53

function globals.tonumber(...)
  local number = metered_tonumber(...)
  local is_exact = number == nil or math.abs(number) <= LARGEST_EXACT_INTEGER
  if not is_exact and type((...)) == "string" then
    warn(
      "`tonumber` gives `inf`, `nan` or an inexact number for this text, unlike Lua 5.4",
      "对这段文本，`tonumber` 会得到 `inf`、`nan` 或不精确的数，与 Lua 5.4 不同",
      'test the text first, as with `text:match("^%d+$")`',
      '请先检查文本，例如用 `text:match("^%d+$")`'
    )
  end
  return number
end

local maths = globals.math
local plain_atan, atan2 = maths.atan, maths.atan2

function maths.atan(y, x)
  return x == nil and plain_atan(y) or atan2(y, x)
end

function maths.tointeger(value)
  local number = value ~= nil and metered_tonumber(value)
  return number and number % 1 == 0 and number or nil
end

--- `==`, which here calls an `__eq` only if both sides have the same one.
return function(left, right)
  local are_tables = type(left) == "table" and type(right) == "table"
  if are_tables and metamethod(left, "__eq") ~= metamethod(right, "__eq") then
    warn(
      "`__eq` is called only if both tables have the same one",
      "只有两个表的 `__eq` 相同时才会调用它",
      "give both the same metatable, or call the function yourself",
      "请给两者设置同一个元表，或自行调用该函数"
    )
  end
  return left == right
end

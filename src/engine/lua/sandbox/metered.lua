--- Makes the libraries pay in steps for their work, so that no single call is slow and no loop of calls is long.
local globals, engine = ...
local spend, refuse_string, charge_for_walk = engine.spend, engine.refuse_string, engine.charge_for_walk
local LONGEST_STRING, WORK_PER_STEP = engine.LONGEST_STRING, engine.WORK_PER_STEP
local VALUES_PER_STEP, OPERAND_BYTES_PER_STEP = engine.VALUES_PER_STEP, engine.OPERAND_BYTES_PER_STEP
local type, select, rawlen, next, max, find = type, select, rawlen, next, math.max, string.find

--- Up to this many bytes or items are covered by the step of the call.
local FREE_WORK = 4 * WORK_PER_STEP
--- Copying a table's slots takes about as long as walking them this often.
local WALKS_PER_COPY = 8

---@param value any
---@return integer
local function size(value)
  local kind = type(value)
  return (kind == "string" or kind == "table") and rawlen(value) or 0
end

--- Pays for what a call made, and passes it on.
local function made(...)
  local first = ...
  local bytes = type(first) == "string" and #first or 0
  if bytes > LONGEST_STRING then
    refuse_string()
  end
  local work = bytes + select("#", ...)
  if work > FREE_WORK then
    spend(work / WORK_PER_STEP)
  end
  return ...
end

--- Pays for values that are passed on.
local function passed(...)
  if select("#", ...) > VALUES_PER_STEP then
    spend(select("#", ...) / VALUES_PER_STEP)
  end
  return ...
end

local function nothing()
  return 0
end

---@param value any
---@return number
local function count(value)
  return tonumber(value) or 0
end

--- Backtracking is counted by Lua itself, but not the scan of a long set or of a `%b` pair.
local function search(text, pattern)
  local is_balanced = type(pattern) == "string" and find(pattern, "%b", 1, true)
  return size(text) * (1 + (size(pattern) + (is_balanced and size(text) or 0)) / 32) + size(pattern)
end

--- An item counts as a few bytes.
local function items(list)
  return 2 * size(list)
end

--- Walking the table takes a step for each key. Empty slots are skipped here and again by the function itself.
local function keys(list)
  charge_for_walk(list)
  charge_for_walk(list)
  local found = 0
  for _ in next, type(list) == "table" and list or {} do
    found = found + 1
  end
  return found
end

local function shifted(list, position)
  return position and max(0, size(list) - count(position)) or 0
end

--- The work of each function, from its arguments; in `string` and `utf8` it is by default the first one's size.
local WORK = {
  string = { byte = nothing, sub = nothing, find = search, gmatch = search, match = search },
  utf8 = {},
  table = { clear = keys, foreach = keys, maxn = keys, find = items, remove = shifted, unpack = nothing },
}
WORK.string.split = search
WORK.table.foreachi = items

--- The replacement is read for each match, even if nothing comes of it.
function WORK.string.gsub(text, pattern, replacement)
  local replacement_size = type(replacement) == "string" and #replacement or 0
  return search(text, pattern) + size(text) * replacement_size / 32
end

function WORK.string.unpack(form, packed)
  return size(form) + size(packed)
end

function WORK.table.clone(original)
  for _ = 1, WALKS_PER_COPY do
    charge_for_walk(original)
  end
  return keys(original)
end

function WORK.string.rep(text, times)
  if size(text) * count(times) > LONGEST_STRING then
    refuse_string()
  end
  return count(times)
end

function WORK.table.insert(list, position, ...)
  return select("#", ...) > 0 and shifted(list, position) or 0
end

function WORK.table.concat(list, _, first, last)
  return 4 * ((tonumber(last) or size(list)) - (tonumber(first) or 1))
end

function WORK.table.create(length)
  return WORK_PER_STEP * count(length)
end

function WORK.table.move(_, first, last)
  return WORK_PER_STEP * (count(last) - count(first))
end

--- Comparing strings takes as long as they are.
function WORK.table.sort(list)
  local longest = 0
  if type(list) == "table" and type(rawget(list, 1)) == "string" then
    for index = 1, rawlen(list) do
      local item = rawget(list, index)
      longest = max(longest, type(item) == "string" and #item or 0)
    end
  end
  return items(list) * math.log(size(list) + 1) * (1 + longest / 64)
end

---@param original function
---@param work_of fun(...): number
---@return function
local function metered(original, work_of)
  return function(...)
    -- An argument that should be a number may be a long string of digits.
    local _, second, third = ...
    local bytes = (type(second) == "string" and #second or 0) + (type(third) == "string" and #third or 0)
    local work = work_of(...) + bytes / OPERAND_BYTES_PER_STEP * WORK_PER_STEP
    if work > FREE_WORK then
      spend(work / WORK_PER_STEP)
    end
    return made(original(...))
  end
end

for name, works in pairs(WORK) do
  local library = globals[name]
  for key, original in pairs(library) do
    local work = works[key] or (name ~= "table" and original ~= string.len and size)
    if work and type(original) == "function" then
      library[key] = metered(original, work)
    end
  end
end
globals.tonumber = metered(tonumber, size)
globals.unpack = globals.table.unpack

--- For each table, the key that `next` last returned.
local last_keys = setmetatable({}, { __mode = "kv" })

--- A walk is paid for where it starts. If it starts at a list's first item, which is found at once, it is paid for
--- where it first leaves the list.
local function metered_next(subject, key)
  local found, value = next(subject, key)
  local is_next_item = type(found) == "number" and (key or 0) == found - 1 and found >= 1 and found <= rawlen(subject)
  if is_next_item then
    return found, value
  end
  if key == nil or not rawequal(last_keys[subject], key) then
    charge_for_walk(subject)
  end
  last_keys[subject] = found
  if found == nil then
    return nil
  end
  return found, value
end
globals.next = metered_next

--- Pays for the whole walk of a `for`, which can then use Lua's own `next`.
local function walked(iterator, subject, first)
  if rawequal(iterator, metered_next) then
    charge_for_walk(subject)
    return next, subject, first
  end
  if type(iterator) == "table" then
    charge_for_walk(iterator)
  end
  return iterator, subject, first
end

--- A copy that shares no table with the original.
local function copy(value, copies)
  if type(value) ~= "table" then
    return value
  end
  copies = copies or {}
  if not copies[value] then
    local clone, meta = {}, getmetatable(value)
    copies[value] = clone
    charge_for_walk(value)
    for key, item in next, value do
      clone[key] = copy(item, copies)
    end
    setmetatable(clone, type(meta) == "table" and meta or nil)
  end
  return copies[value]
end

return made, passed, walked, copy

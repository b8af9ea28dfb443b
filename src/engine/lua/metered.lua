--- Makes the libraries pay in steps for their work, so that no single call is slow and no loop of calls is long.
---@type fun(steps: number), fun(), integer, integer
local spend, refuse_string, LONGEST_STRING, WORK_PER_STEP = ...
local type, select, rawlen, max, find = type, select, rawlen, math.max, string.find

--- Small jobs are covered by the step of the call.
---@param work number Bytes or items.
local function charge(work)
  if work > 4 * WORK_PER_STEP then
    spend(work / WORK_PER_STEP)
  end
end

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
  charge(bytes + select("#", ...))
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

--- Walking the table takes a step for each key.
local function keys(list)
  for _ in next, type(list) == "table" and list or {} do
    charge(0)
  end
  return 0
end

local function shifted(list, position)
  return position and max(0, size(list) - count(position)) or 0
end

--- The work of each function, from its arguments; in `string` and `utf8` it is by default the first one's size.
local WORK = {
  string = { byte = nothing, sub = nothing, find = search, gmatch = search, gsub = search, match = search },
  utf8 = {},
  table = { clear = keys, clone = keys, foreach = keys, maxn = keys, find = items, remove = shifted, unpack = nothing },
}
WORK.string.split = search
WORK.table.foreachi = items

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

function WORK.table.sort(list)
  local first = type(list) == "table" and rawget(list, 1)
  return items(list) * math.log(size(list) + 1) * (1 + size(first) / 64)
end

---@param original function
---@param work fun(...): number
---@return function
local function metered(original, work)
  return function(...)
    charge(work(...))
    return made(original(...))
  end
end

for name, works in pairs(WORK) do
  local library = ({ string = string, table = table, utf8 = utf8 })[name]
  for key, original in pairs(library) do
    local work = works[key] or (name ~= "table" and original ~= string.len and size)
    if work and type(original) == "function" then
      library[key] = metered(original, work)
    end
  end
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
    for key, item in next, value do
      clone[key] = copy(item, copies)
    end
    setmetatable(clone, type(meta) == "table" and meta or nil)
  end
  return copies[value]
end

return made, copy, metered(tonumber, size), metered(unpack, nothing)

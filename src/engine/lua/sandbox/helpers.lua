--- The functions that FreeKill adds to `table` and `string`. `libraries.rs` lists them for the tools.
local globals, engine = ...
local tables, strings, maths = globals.table, globals.string, globals.math
local ipairs, pairs, insert, remove, sub = globals.ipairs, globals.pairs, tables.insert, tables.remove, strings.sub

function tables.forEach(list, action)
  for index, item in ipairs(list) do
    action(item, index, list)
  end
end

function tables.every(list, test)
  for index, item in ipairs(list) do
    if not test(item, index, list) then
      return false
    end
  end
  return true
end

function tables.filter(list, test)
  local kept = {}
  for index, item in ipairs(list) do
    if test(item, index, list) then
      kept[#kept + 1] = item
    end
  end
  return kept
end

function tables.map(list, change)
  local results = {}
  for index, item in ipairs(list) do
    results[#results + 1] = change(item, index, list)
  end
  return results
end

function tables.reverse(list)
  local reversed = {}
  for index = #list, 1, -1 do
    reversed[#reversed + 1] = list[index]
  end
  return reversed
end

--- It is -1 for an item that isn't there.
function tables.indexOf(list, wanted, start)
  for index = start or 1, #list do
    if list[index] == wanted then
      return index
    end
  end
  return -1
end

function tables.contains(list, wanted)
  return tables.indexOf(list, wanted) ~= -1
end

function tables.removeOne(list, unwanted)
  local index = tables.indexOf(list, unwanted)
  if index == -1 then
    return false
  end
  remove(list, index)
  return true
end

function tables.insertIfNeed(list, item)
  if tables.contains(list, item) then
    return false
  end
  insert(list, item)
  return true
end

function tables.insertTable(list, items)
  for index = 1, #items do
    list[#list + 1] = items[index]
  end
end

function tables.insertTableIfNeed(list, items)
  for _, item in ipairs(items) do
    tables.insertIfNeed(list, item)
  end
end

function tables.connect(...)
  local joined = {}
  for _, list in ipairs({ ... }) do
    tables.insertTable(joined, list)
  end
  return joined
end

function tables.connectIfNeed(...)
  local joined = {}
  tables.insertTableIfNeed(joined, tables.connect(...))
  return joined
end

--- The items from `first` up to the one before `after`.
function tables.slice(list, first, after)
  first = first or 1
  after = after or #list + 1
  if first < 1 or after < 1 then
    engine.refuse(
      "the positions of `table.slice` start at 1; count back from the end with `#list`",
      "`table.slice` 的位置从 1 开始；要从末尾倒数，请用 `#list`"
    )
  end
  local part = {}
  for index = first, after - 1 do
    part[#part + 1] = list[index]
  end
  return part
end

function tables.shuffle(list)
  for index = #list, 2, -1 do
    local other = maths.random(index)
    list[index], list[other] = list[other], list[index]
  end
end

--- One item, or with a count, a list of that many different ones.
function tables.random(list, count)
  if count == nil then
    return list[maths.random(math.max(#list, 1))]
  end
  local shuffled = tables.slice(list)
  tables.shuffle(shuffled)
  return tables.slice(shuffled, 1, math.max(count, 0) + 1)
end

--- A copy of the inner tables too, except those that have a metatable.
function tables.simpleClone(original)
  if type(original) ~= "table" then
    return original
  end
  local copy = {}
  for key, value in pairs(original) do
    local is_plain = type(value) == "table" and getmetatable(value) == nil
    copy[key] = is_plain and tables.simpleClone(value) or value
  end
  return copy
end

function strings.startsWith(text, prefix)
  return sub(text, 1, #prefix) == prefix
end

function strings.endsWith(text, suffix)
  return suffix == "" or sub(text, -#suffix) == suffix
end

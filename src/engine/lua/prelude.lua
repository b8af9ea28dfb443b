--- A list of players, cards, events or words. It is an ordinary array, so `#list`, `list[1]` and `ipairs` work too.
--- Wherever a method takes a test, a pattern for the items' `is` will do in place of a function.
---@class List<T>: { [integer]: T }
local List = {}
local meta = { __index = List }

-- The engine's filter for patterns, and its way to warn the calling script.
---@type (fun(list: any[], pattern: table|string): any), fun(en: string, zh: string, help_en: string, help_zh: string)
local matching, warn = ...

--- The items that pass a test.
---@param test (fun(item: T): any)|table|string
---@return List<T>
function List:filter(test)
  if type(test) ~= "function" then
    return matching(self, test)
  end
  local kept = {}
  for _, item in ipairs(self) do
    if test(item) then
      kept[#kept + 1] = item
    end
  end
  return setmetatable(kept, meta)
end

--- The first item that passes a test.
---@param test (fun(item: T): any)|table|string
---@return T?
function List:find(test)
  if type(test) ~= "function" then
    return matching(self, test)[1]
  end
  for _, item in ipairs(self) do
    if test(item) then
      return item
    end
  end
  return nil
end

--- Whether some item passes a test.
---@param test (fun(item: T): any)|table|string
---@return boolean
function List:any(test)
  return self:find(test) ~= nil
end

--- Whether every item passes a test.
---@param test (fun(item: T): any)|table|string
---@return boolean
function List:all(test)
  return #self:filter(test) == #self
end

--- Whether the item is in the list.
---@param item T
---@return boolean
function List:contains(item)
  for _, other in ipairs(self) do
    if other == item then
      return true
    end
  end
  if type(item) == "function" and #self > 0 and type(self[1]) ~= "function" then
    warn(
      "`contains` and `without` look for an item, and don't call a function",
      "`contains` 和 `without` 查找的是元素，不会调用函数",
      "use `any` or `filter`",
      "请使用 `any` 或 `filter`"
    )
  end
  return false
end

--- What a function makes of each item, leaving out nil.
---@param change fun(item: T): any
---@return List<any>
function List:map(change)
  local results = {}
  for _, item in ipairs(self) do
    results[#results + 1] = change(item)
  end
  return setmetatable(results, meta)
end

--- The lists that a function makes of each item, joined into one.
---@param change fun(item: T): any[]
---@return List<any>
function List:flat_map(change)
  local results = setmetatable({}, meta)
  for _, item in ipairs(self) do
    results = results:with(change(item))
  end
  return results
end

--- The items tied for the lowest score.
---@param score fun(item: T): number
---@return List<T>
function List:lowest(score)
  local least = math.huge
  for _, item in ipairs(self) do
    least = math.min(least, score(item))
  end
  return self:filter(function(item)
    return score(item) == least
  end)
end

--- The items tied for the highest score.
---@param score fun(item: T): number
---@return List<T>
function List:highest(score)
  return self:lowest(function(item)
    return -score(item)
  end)
end

---@param items any An item or a list of them.
---@return any[]
local function several(items)
  return type(items) == "table" and items or { items }
end

--- A copy with an item, or a list of them, added at the end.
---@param items T|T[]
---@return List<T>
function List:with(items)
  local joined = {}
  for _, list in ipairs({ self, several(items) }) do
    for _, item in ipairs(list) do
      joined[#joined + 1] = item
    end
  end
  return setmetatable(joined, meta)
end

--- A copy without an item, or a list of them.
---@param items T|T[]
---@return List<T>
function List:without(items)
  local unwanted = several(items)
  return self:filter(function(item)
    return not List.contains(unwanted, item)
  end)
end

return List, meta, function(...)
  return setmetatable({ ... }, meta)
end

--- The `string` library, as Lua 5.4 has it.
local globals, engine = ...
local strings, warn = globals.string, engine.warn
local type, select, tostring = type, select, tostring
local find, match, gmatch, gsub = strings.find, strings.match, strings.gmatch, strings.gsub
local rep, format, split = strings.rep, strings.format, strings.split
local unpack, concat = globals.unpack, globals.table.concat
-- These aren't metered, and are only used where they are quick.
local quick_find, quick_gmatch = engine.plain_strings.find, engine.plain_strings.gmatch

--- Longer patterns aren't tried out for a warning's sake.
local LONGEST_TRIED_PATTERN = 100

function strings.rep(text, times, separator)
  if separator == nil or (tonumber(times) or 0) < 2 then
    return rep(text, times)
  end
  return concat({ rep(concat({ text, separator }), times - 1), text })
end

--- Lua 5.4 skips an empty match that directly follows a match, and Luau doesn't.
---@param text any
---@param pattern any
local function check_empty_matches(text, pattern)
  local is_tried = type(text) == "string" and type(pattern) == "string" and #pattern <= LONGEST_TRIED_PATTERN
  if not is_tried or not quick_find("", pattern) or quick_find(pattern, "^%^") then
    return
  end
  local position, is_after_match = 1, false
  while position <= #text + 1 do
    local first, last = quick_find(text, pattern, position)
    if not first then
      return
    end
    local is_empty = last < first
    if is_empty and is_after_match and first == position then
      warn(
        "this pattern also matches the empty text after a match, which Lua 5.4 skips",
        "此模式还会匹配紧跟在一次匹配之后的空串，而 Lua 5.4 会跳过它",
        "write `+` for `*`, or use `text:split(separator)`",
        "请把 `*` 改为 `+`，或使用 `text:split(separator)`"
      )
      return
    end
    is_after_match = not is_empty
    position = is_empty and first + 1 or last + 1
  end
end

--- The matches from a position on, as Lua 5.4 finds them.
---@param text string
---@param pattern string
---@param start integer
---@return function
local function matches_from(text, pattern, start)
  local position = start < 0 and math.max(#text + start + 1, 1) or math.max(start, 1)
  local previous_last = nil
  -- To `gmatch`, a `^` is a plain character.
  pattern = gsub(pattern, "^%^", "%%^")
  return function()
    while position <= #text + 1 do
      local first, last = find(text, pattern, position)
      if not first then
        break
      end
      if last ~= previous_last then
        position, previous_last = last + 1, last
        return match(text, pattern, first)
      end
      position = first + 1
    end
    return nil
  end
end

function strings.gmatch(text, pattern, start)
  if type(start) == "number" and type(text) == "string" then
    return matches_from(text, pattern, start)
  end
  local iterator = gmatch(text, pattern)
  check_empty_matches(text, pattern)
  return iterator
end

function strings.gsub(text, pattern, replacement, most)
  local replaced, count = gsub(text, pattern, replacement, most)
  if count > 1 then
    check_empty_matches(text, pattern)
  end
  return replaced, count
end

local INTEGER_FORMS = { c = true, d = true, i = true, o = true, u = true, x = true, X = true }

--- What to pass to Luau's `format` for a value that is to be written in this form.
---@param form string The letter that ends a `%` item.
---@param value any
---@return any
local function formattable(form, value)
  if form == "s" then
    return tostring(value)
  end
  if type(value) == "number" and INTEGER_FORMS[form] and value % 1 ~= 0 then
    warn(
      "`%" .. form .. "` drops the fraction of this number, which Lua 5.4 would refuse",
      "`%" .. form .. "` 会舍去此数的小数部分，而 Lua 5.4 会报错",
      "round it first, as with `math.floor`",
      "请先取整，例如用 `math.floor`"
    )
  elseif type(value) == "number" and form == "q" then
    warn("`%q` puts a number in quotes", "`%q` 会给数字加上引号", "write `%s`", "请写作 `%s`")
  end
  return value
end

function strings.format(template, ...)
  local count = select("#", ...)
  local is_plain = type(template) == "string" and not quick_find(template, "%q", 1, true)
  for index = 1, count do
    local value = select(index, ...)
    is_plain = is_plain and (type(value) == "string" or (type(value) == "number" and value % 1 == 0))
  end
  if is_plain or type(template) ~= "string" then
    return format(template, ...)
  end

  local values, index = { ... }, 0
  for form in quick_gmatch(template, "%%[-+ #%d.]*(.)") do
    if form ~= "%" then
      index = index + 1
      values[index] = formattable(form, values[index])
    end
  end
  return format(template, unpack(values, 1, count))
end

function strings.split(text, separator)
  local parts = split(text, separator)
  if text == "" then
    warn(
      '`split` makes `{ "" }` of an empty text, where FreeKill makes `{}`',
      '`split` 对空串返回 `{ "" }`，而新月杀返回 `{}`',
      "test for the empty text first",
      "请先判断是否为空串"
    )
  elseif #parts == 1 and type(separator) == "string" and quick_find(separator, "[%%[].") then
    warn(
      "the separator of `split` is plain text, not a pattern",
      "`split` 的分隔符是普通文本，不是模式",
      "use `gmatch` for a pattern",
      "要使用模式，请用 `gmatch`"
    )
  end
  return parts
end

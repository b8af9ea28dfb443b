-- What the probes share. A probe is a skill that asserts things about the table that its scenario lays out.
local probe = {}

--- Whether this is a scenario, since `sgs check` also hands the probes to bots. One that has a set-up marks a player.
function probe.staged()
  return #game:history("generals_revealed", { within = "game" }) == 0
    or game.all_players:any(function(player)
      return player:mark("staged") > 0
    end)
end

--- Defines a probe. `invoke` gets all the players, its owner first; any other key is a timing of the owner's own
--- events. Each handler that gets to its end adds a `passed` mark, which the scenario counts.
function probe.new(id, handlers)
  local skill = sgs.skill(id)
  for key, handler in pairs(handlers) do
    if key == "invoke" then
      skill:active({
        when = probe.staged,
        run = function(me)
          handler(me, unpack(me.others))
          me:add_mark("passed")
        end,
      })
    else
      skill:on(key, {
        when = probe.staged,
        silent = true,
        run = function(me, event)
          handler(me, event)
          me:add_mark("passed")
        end,
      })
    end
  end
  return skill
end

local function compare(found, expected, path)
  if type(found) == "table" and type(expected) == "table" then
    for key, value in pairs(expected) do
      compare(rawget(found, key), value, path .. "." .. key)
    end
    for key, value in pairs(found) do
      compare(value, rawget(expected, key), path .. "." .. key)
    end
  elseif found ~= expected then
    error(string.format("%s is %s, not %s", path, tostring(found), tostring(expected)), 0)
  end
end

--- Fails unless two values are equal, tables by their contents.
function probe.same(found, expected)
  local equal, problem = pcall(compare, found, expected, "the value")
  if not equal then
    error(problem, 2)
  end
end

--- Words in alphabetical order, for lists whose order isn't promised.
function probe.sorted(words)
  local copy = { unpack(words) }
  table.sort(copy)
  return table.concat(copy, " ")
end

function probe.name(card)
  return card.name
end

function probe.names(cards)
  return probe.sorted(cards:map(probe.name))
end

return probe

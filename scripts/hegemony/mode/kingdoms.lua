-- Who gets which kingdom, and which kingdom wins.
local generals = require("mode.generals")

local kingdoms = {}

--- A kingdom has room for half the table, and its dead keep their places.
---@param kingdom string
---@return boolean
local function has_room(kingdom)
  local members = game.all_players:filter({ kingdom = kingdom })
  return #members < math.floor(#game.all_players / 2)
end

---@param player Player
---@return List<string>
local function open_to(player)
  return generals.printed_kingdoms(player):filter(has_room)
end

---@param player Player
---@return string
function kingdoms.on_reveal(player)
  return open_to(player)[1] or "careerist"
end

--- Gives a kingdom to a player who has none.
---@param player Player
function kingdoms.join(player)
  local open = open_to(player)
  local chosen = #open > 1 and player:choose_option(open, { prompt = "which_kingdom", even_if_dead = true })
  player:become({ kingdom = chosen or kingdoms.on_reveal(player), even_if_dead = true })
end

---@return Player[]?
function kingdoms.winners()
  local living = game.all_players:filter({ dead = false })
  local survivor = living[1]
  if not survivor then
    return nil
  end
  local side = game.all_players:filter(function(player)
    return player == survivor or player:is_ally(survivor)
  end)
  if #living:without(side) == 0 then
    return side
  end
end

return kingdoms

--- What the modes with two open sides have in common.
local sides = {}

--- A player and their teammates, dead ones too.
---@param player Player
---@return List<Player>
function sides.team_of(player)
  return game.all_players:filter({ side = player.side })
end

--- Everybody on the other side, dead ones too.
---@param player Player
---@return List<Player>
function sides.opponents_of(player)
  return game.all_players:without(sides.team_of(player))
end

--- The player who has a role that is dealt once.
---@param role string
---@return Player
function sides.holder_of(role)
  return game.all_players:filter({ role = role })[1]
end

--- A mode's `winners`: the side that alone has anybody left.
---@return List<Player>?
function sides.last_standing()
  local living = game.all_players:filter({ dead = false })
  local survivor = living[1]
  if survivor and living:all({ side = survivor.side }) then
    return sides.team_of(survivor)
  end
end

--- For the modifier `hand_shared`: whether the player who looks is a teammate.
---@param player Player
---@param query Query
---@return boolean
function sides.is_teammate_looking(player, query)
  return player:is_ally(query.other)
end

return sides

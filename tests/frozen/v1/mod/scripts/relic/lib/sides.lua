local sides = {}

local function camp(player)
  return player.role == "游侠" and player.seat or player.side
end

--- Everyone of the only side that is left, the dead included.
function sides.last_standing()
  local standing = game.all_players:filter({ dead = false })
  local function allied(player)
    return #standing > 0 and camp(player) == camp(standing[1])
  end
  if standing:all(allied) then
    return game.all_players:filter(allied)
  end
end

return sides

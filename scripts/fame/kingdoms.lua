local kingdoms = {}

--- How many different kingdoms the living players have.
---@return integer
function kingdoms.count()
  local found = sgs.list()
  for _, player in ipairs(game.players) do
    if player.kingdom and not found:contains(player.kingdom) then
      found = found:with(player.kingdom)
    end
  end
  return #found
end

return kingdoms

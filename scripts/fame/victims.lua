local victims = {}

--- Has a player name somebody whom the attacker reaches and could use a Slash on.
---@param chooser Player
---@param attacker Player
---@return Player?
function victims.name(chooser, attacker)
  local candidates = attacker.others:filter(function(other)
    return attacker:reaches(other) and attacker:can_use("slash", other)
  end)
  return chooser:choose_player(candidates, { prompt = "name_slash_target" })
end

return victims

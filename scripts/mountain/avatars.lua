--- The unused generals that a player keeps in secret.
local avatars = {}

---@param player Player
---@return List<string>
function avatars.of(player)
  return sgs.list(player:recall("avatar"))
end

--- The generals that nobody plays or keeps as an avatar.
---@return List<string>
function avatars.available()
  return game.unused_generals:without(game.players:flat_map(avatars.of))
end

--- Adds a random one, if any is left.
---@param player Player
function avatars.draw(player)
  player:remember("avatar", avatars.of(player):with(game:random(avatars.available())), { visible = player })
end

return avatars

--- Whoever is at the other end of a damage.
---@param me Player
---@param damage DamageEvent
---@return Player?
local function opponent(me, damage)
  if damage.target == me then
    return damage.source
  end
  return damage.target
end

sgs.skill("wangxi"):on({ "damage_dealt", "damage_taken" }, {
  each = "point",
  when = function(me, damage)
    local other = opponent(me, damage)
    return other and other ~= me and other.alive
  end,
  run = function(me, damage)
    for _, player in ipairs(game:in_action_order({ me, opponent(me, damage) })) do
      player:draw(1)
    end
  end,
})

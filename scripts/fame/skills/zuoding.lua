---@param damage DamageEvent
local function was_taken(damage)
  return not damage.stopped
end

sgs.skill("zuoding"):on("target_specified", {
  whose = "other",
  phase = "play",
  card = { suit = "spade" },
  when = function(_, aim)
    -- A damage counts even while its victim is still dying, so before `damage_taken`.
    local anyone_hurt = game:history("taking_damage", { within = "phase" }):any(was_taken)
    return aim.first and aim.user.in_turn and not anyone_hurt
  end,
  targets = {
    where = function(_, target, _, aim)
      return aim.use.targets:contains(target)
    end,
  },
  run = function(_, _, choice)
    choice.target:draw(1)
  end,
})

local wangzun = sgs.skill("wangzun")

local slighted = wangzun:effect("slighted"):modify("hand_limit", -1)

wangzun:on("phase_start", {
  whose = "any",
  phase = "start",
  when = function(_, phase)
    return phase.player.role == "lord"
  end,
  run = function(me, phase)
    me:draw(1)
    phase.player:arm(slighted, { lasts = "turn" })
  end,
})

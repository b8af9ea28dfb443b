local jigong = sgs.skill("jigong")

local charging = jigong:effect("charging"):on("damage_dealt", {
  silent = true,
  run = function(me, damage)
    me:add_mark("onslaught", damage.amount, { lasts = "turn" })
  end,
})

local committed = jigong:effect("committed"):modify("hand_limit_base", function(me)
  return me:mark("onslaught")
end)

jigong:on("phase_start", {
  phase = "play",
  run = function(me)
    me:set_mark("onslaught", 0)
    me:arm(charging, { lasts = "phase" })
    me:arm(committed, { lasts = "turn" })
    me:draw(jigong.params.cards)
  end,
})

local bulwark = sgs.skill("bulwark", { compulsory = true })

bulwark:on("phase_start", {
  phase = "finish",
  when = function(me)
    return me.shield == 0
  end,
  run = function(me)
    me:add_shield(1)
  end,
})

bulwark:on("hp_changing", {
  when = function(me, change)
    return change.reason == "damage" and not me.wounded
  end,
  run = function(me)
    me:draw(1)
  end,
})

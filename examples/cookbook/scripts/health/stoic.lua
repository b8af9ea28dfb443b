local stoic = sgs.skill("stoic")

stoic:on("losing_hp", {
  limit = "turn",
  run = function(_, loss)
    loss:prevent()
  end,
})

stoic:on("hp_lost", {
  ask = false,
  run = function(me, loss)
    me:add_shield(loss.amount)
  end,
})

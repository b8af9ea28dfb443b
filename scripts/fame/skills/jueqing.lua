sgs.skill("jueqing", { compulsory = true }):on("damage_starting", {
  run = function(_, damage)
    damage:prevent()
    damage.target:lose_hp(damage.amount)
  end,
})

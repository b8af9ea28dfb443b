sgs.skill("sapping", { compulsory = true }):on("damage_starting", {
  run = function(_, damage)
    damage:prevent()
    damage.target:lose_hp(damage.amount)
  end,
})

sgs.skill("bracing"):on("card_taking_effect", {
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

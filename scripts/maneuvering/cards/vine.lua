local vine = sgs.skill("vine", { compulsory = true })

vine:on("card_effecting", {
  card = { name = { "slash", "savage_assault", "archery_attack" }, element = "normal" },
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

vine:on("taking_damage", {
  element = "fire",
  run = function(_, damage)
    damage:add(1)
  end,
})

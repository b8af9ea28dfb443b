local huoshou = sgs.skill("huoshou", { compulsory = true })

huoshou:on("card_effecting", {
  card = "savage_assault",
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

huoshou:on("target_specified", {
  whose = "other",
  card = "savage_assault",
  when = function(_, aim)
    return aim.first
  end,
  run = function(me, aim)
    aim.use:set_damage_source(me)
  end,
})

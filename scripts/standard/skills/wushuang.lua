local wushuang = sgs.skill("wushuang", { compulsory = true })

wushuang:on("target_specified", {
  card = { "slash", "duel" },
  run = function(_, aim)
    aim:require_answers(2)
  end,
})

wushuang:on("became_target", {
  card = "duel",
  run = function(_, aim)
    aim:require_answers(2, "user")
  end,
})

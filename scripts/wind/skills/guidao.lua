sgs.skill("guidao"):on("judging", {
  whose = "any",
  cards = { color = "black", playable = true },
  run = function(_, judgement, choice)
    judgement:replace(choice.card, { take_old = true })
  end,
})

sgs.skill("guicai"):on("judging", {
  whose = "any",
  cards = { from = "hand", playable = true },
  run = function(_, judgement, choice)
    judgement:replace(choice.card)
  end,
})

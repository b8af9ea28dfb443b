sgs.skill("guidao"):on("judging", {
  whose = "any",
  cards = {
    color = "black",
    playable = true,
    where = function(me, card)
      return me:can_respond(card)
    end,
  },
  run = function(_, judgement, choice)
    judgement:replace(choice.card, { take_old = true })
  end,
})

sgs.skill("guicai"):on("judging", {
  whose = "any",
  cards = {
    from = "hand",
    playable = true,
    where = function(me, card)
      return me:can_respond(card)
    end,
  },
  run = function(_, judgement, choice)
    judgement:replace(choice.card)
  end,
})

sgs.skill("jie_guicai"):on("judging", {
  whose = "any",
  cards = {
    playable = true,
    where = function(me, card, _, judgement)
      local called_for_it = judgement.player == me and card.zone == "equipment" and card.name == judgement.name
      return me:can_respond(card) and not called_for_it
    end,
  },
  run = function(_, judgement, choice)
    judgement:replace(choice.card)
  end,
})

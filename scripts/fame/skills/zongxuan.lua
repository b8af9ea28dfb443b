sgs.skill("zongxuan"):on("cards_moving", {
  discarded = true,
  entering = "discard_pile",
  cards = {
    min = 1,
    where = function(me, card, _, move)
      return move:discarded(me):contains(card) and move:entering("discard_pile"):contains(card)
    end,
  },
  run = function(_, move, choice)
    move:redirect(choice.cards, "draw_pile")
  end,
})

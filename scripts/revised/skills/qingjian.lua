sgs.skill("qingjian"):on("cards_moved", {
  gained = "hand",
  when = function(me)
    return not (me.in_turn and game.phase == "draw")
  end,
  cards = {
    min = 1,
    from = "hand",
    where = function(me, card, _, move)
      return move:gained(me, "hand"):contains(card)
    end,
  },
  targets = { others = true },
  run = function(me, move, choice)
    local held = move:gained(me, "hand"):filter(function(card)
      return me.hand:contains(card)
    end)
    me:ask_share(held, me.others, { first = { cards = choice.cards, to = choice.target } })
  end,
})

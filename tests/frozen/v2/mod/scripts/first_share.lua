-- Share hand cards out, and then bury as many cards of the draw pile.
sgs.skill("share_and_bury"):active({
  cards = { min = 1, from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    local given = me:ask_share(me.hand, me.others, { first = { cards = choice.cards, to = choice.target } })
    me:ask_arrange(game:peek(#given), { bottom_only = true })
  end,
})

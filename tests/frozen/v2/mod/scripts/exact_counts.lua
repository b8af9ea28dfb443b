sgs.skill("ransack"):active({
  targets = { others = true },
  run = function(me, choice)
    me:take(me:choose_cards_from(choice.target, 2))
  end,
})

sgs.skill("almsgiving"):active({
  run = function(me)
    me:ask_share(me.hand, me.others, { count = 2 })
  end,
})

sgs.skill("foresight"):active({
  run = function(me)
    me:ask_arrange(game:peek(2), { top_only = true })
  end,
})

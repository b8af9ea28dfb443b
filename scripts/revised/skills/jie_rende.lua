local rende = sgs.skill("jie_rende")

rende:active({
  limit = "phase",
  cards = { min = 1, from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    local given = me:ask_share(me.hand, me.others, { first = { cards = choice.cards, to = choice.target } })
    if #given >= rende.params.cards then
      me:recover(1)
    end
  end,
})

sgs.skill("zhiheng"):active({
  limit = "phase",
  discard = { min = 1 },
  run = function(me, choice)
    me:draw(#choice.cards)
  end,
})

sgs.skill("alms"):active({
  target_limit = "phase",
  cards = { from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    me:give(choice.card, choice.target)
    me:draw(1)
  end,
})

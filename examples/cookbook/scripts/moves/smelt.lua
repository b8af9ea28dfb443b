sgs.skill("smelt"):active({
  limit = { count = 2, per = "phase" },
  cards = { type = "equipment" },
  run = function(me, choice)
    me:recast(choice.card)
  end,
})

sgs.skill("jieyin"):active({
  limit = "phase",
  discard = { count = 2, from = "hand" },
  targets = { others = true, gender = "male", wounded = true },
  run = function(me, choice)
    me:recover(1)
    choice.target:recover(1)
  end,
})

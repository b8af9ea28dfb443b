sgs.skill("banish"):active({
  limit = "phase",
  discard = 1,
  targets = { others = true },
  run = function(_, choice)
    choice.target:bench({ lasts = "turn" })
  end,
})

sgs.skill("qingnang"):active({
  limit = "phase",
  discard = { from = "hand" },
  targets = { wounded = true },
  run = function(_, choice)
    choice.target:recover(1)
  end,
})

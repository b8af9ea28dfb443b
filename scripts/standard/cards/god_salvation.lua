sgs.card("god_salvation", {
  targets = "all",
  affects = function(_, target)
    return target.wounded
  end,
  effect = function(_, aim)
    aim.target:recover(1)
  end,
})

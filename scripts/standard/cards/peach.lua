sgs.card("peach", {
  targets = { auto = "self", wounded = true },
  effect = function(_, aim)
    aim.target:recover(1)
  end,
})

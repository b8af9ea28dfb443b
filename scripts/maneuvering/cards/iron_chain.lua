sgs.card("iron_chain", {
  targets = { max = 2 },
  effect = function(_, aim)
    aim.target:set_chained(not aim.target.chained)
  end,
})

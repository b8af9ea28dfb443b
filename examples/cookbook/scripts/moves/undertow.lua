local undertow = sgs.skill("undertow"):modify("draws_from_bottom")

undertow:active({
  limit = "phase",
  targets = { others = true },
  run = function(_, choice)
    choice.target:draw_from_bottom(1)
  end,
})

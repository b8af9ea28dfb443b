sgs.skill("shushen"):on("recovered", {
  each = "point",
  targets = { allies = true },
  run = function(_, _, choice)
    choice.target:draw(1)
  end,
})

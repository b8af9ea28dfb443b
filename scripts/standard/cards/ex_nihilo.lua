sgs.card("ex_nihilo", {
  targets = "self",
  effect = function(_, aim)
    aim.target:draw(2)
  end,
})

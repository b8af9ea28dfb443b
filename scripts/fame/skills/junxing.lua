local categories = require("categories")

sgs.skill("junxing"):active({
  limit = "phase",
  discard = { min = 1, from = "hand" },
  targets = { others = true },
  run = function(_, choice)
    if not categories.discard_other(choice.target, choice.cards, "other_type_or_turn_over") then
      choice.target:turn_over()
      choice.target:draw(#choice.cards)
    end
  end,
})

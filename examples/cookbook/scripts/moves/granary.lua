local granary = sgs.skill("granary")

granary:active({
  limit = "phase",
  cards = { from = "hand" },
  run = function(_, choice)
    game:add_to_pile("granary", choice.card)
  end,
})

granary:on("damage_taken", {
  whose = "any",
  ask = function(_, damage)
    return damage.target
  end,
  cards = { game_pile = "granary" },
  run = function(_, damage, choice)
    damage.target:take(choice.card)
  end,
})

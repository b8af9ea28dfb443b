local dawu = sgs.skill("dawu")

local fog = dawu:effect("fog"):on("damage_calculating", {
  element = { "normal", "fire" },
  run = function(_, damage)
    damage:prevent()
  end,
})

dawu:on("phase_start", {
  phase = "finish",
  cards = { min = 1, pile = "star" },
  targets = { per_card = true },
  run = function(_, _, choice)
    for _, target in ipairs(choice.targets) do
      target:arm(fog, { lasts = "next_turn" })
    end
    game:move(choice.cards, "discard_pile")
  end,
})

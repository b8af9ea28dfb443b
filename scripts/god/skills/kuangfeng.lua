local kuangfeng = sgs.skill("kuangfeng")

local gale = kuangfeng:effect("gale"):on("damage_calculating", {
  element = "fire",
  run = function(_, damage)
    damage:add(1)
  end,
})

kuangfeng:on("phase_start", {
  phase = "finish",
  cards = { pile = "star" },
  targets = 1,
  run = function(_, _, choice)
    choice.target:arm(gale, { lasts = "next_turn" })
    game:move(choice.cards, "discard_pile")
  end,
})

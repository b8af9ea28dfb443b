local xiansi = sgs.skill("xiansi")

xiansi:on("phase_start", {
  phase = "start",
  targets = { max = 2, holding = "cards" },
  run = function(me, _, choice)
    for _, target in ipairs(game:in_action_order(choice.targets)) do
      me:add_to_pile("revolt", me:choose_from(target))
    end
  end,
})

xiansi:convert({
  whose = "other",
  into = "slash",
  virtual = true,
  on_owner = true,
  cards = {
    count = 2,
    from = function(me)
      return me:pile("revolt")
    end,
  },
  run = function(_, choice)
    game:move(choice.cards, "discard_pile")
  end,
})

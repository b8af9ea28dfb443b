local chunlao = sgs.skill("chunlao")

chunlao:on("phase_start", {
  phase = "finish",
  prompt = "store_wine",
  cards = { name = "slash", from = "hand", min = 1 },
  when = function(me)
    return #me:pile("wine") == 0
  end,
  run = function(me, _, choice)
    me:add_to_pile("wine", choice.cards)
  end,
})

chunlao:on("rescue_asked", {
  prompt = "serve_wine",
  cards = { pile = "wine" },
  when = function(_, rescue)
    return rescue.player:can_use("analeptic")
  end,
  run = function(_, rescue, choice)
    game:move(choice.card, "discard_pile")
    rescue.player:use_card("analeptic", rescue.player, { rescuing = true })
  end,
})

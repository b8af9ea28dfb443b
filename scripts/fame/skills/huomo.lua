local huomo = sgs.skill("huomo")

huomo:convert({
  into = { type = "basic" },
  virtual = true,
  cards = { color = "black", type = { "trick", "delayed_trick", "equipment" }, playable = false },
  run = function(_, choice)
    game:move(choice.card, "draw_pile", { visible = true })
  end,
})

huomo:modify("cannot_respond", { card = { via = huomo } })
huomo:modify("cannot_use", {
  card = { via = huomo },
  when = function(me, query)
    return #me:history("card_used", { card = query.card.family }) > 0
  end,
})

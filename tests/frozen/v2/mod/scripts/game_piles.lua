sgs.skill("deposit"):active({
  cards = { from = "hand" },
  run = function(_, choice)
    game:move(choice.card, { game_pile = "common" }, { face_down = true })
  end,
})

sgs.skill("stock"):active({
  run = function()
    game:add_to_pile("common", game:peek(1))
  end,
})

sgs.skill("withdraw"):active({
  cards = { game_pile = "common" },
  run = function(me, choice)
    me:take(choice.card)
  end,
})

sgs.skill("commoner"):modify("pile_as_hand", "common")

sgs.skill("clerk", { compulsory = true }):on("cards_moved", {
  whose = "any",
  entering = "game_pile",
  run = function(me)
    me:draw(#game:pile("common"))
  end,
})

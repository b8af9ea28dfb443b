sgs.skill("improvise"):active({
  limit = "phase",
  cards = { count = 2, from = "hand" },
  run = function(me, choice)
    local usable = game.card_names:filter(function(name)
      return game:card(name).type == "trick" and me:can_use(name)
    end)
    local name = me:choose_option(usable)
    if name then
      me:use_card(name, nil, { parts = choice.cards, optional = true })
    end
  end,
})

local qixing = sgs.skill("qixing")

qixing:on("initial_cards", {
  ask = false,
  run = function(_, deal)
    deal:add(7)
  end,
})

-- The priority finishes the deal before other skills look at the hand.
qixing:on("game_start", {
  priority = 1,
  ask = false,
  prompt = "set_stars_aside",
  cards = { count = 7, from = "hand" },
  run = function(me, _, choice)
    me:add_to_pile("star", choice.cards, { face_down = true })
  end,
})

qixing:on("phase_end", {
  phase = "draw",
  prompt = "swap_stars",
  cards = {
    min = 1,
    from = "hand",
    pile = "star",
    where = function(me, card, choice)
      return #choice.cards:filter({ zone = card.zone }) < math.min(me.hand_size, #me:pile("star"))
    end,
  },
  run = function(me, _, choice)
    local given, taken = choice.cards:filter({ zone = "hand" }), choice.cards:filter({ zone = "pile" })
    -- The side with fewer cards selected is made up now.
    if #taken < #given then
      taken = taken:with(me:choose_cards({ count = #given - #taken, from = me:pile("star"):without(taken) }))
    elseif #given < #taken then
      given = given:with(me:choose_cards({ count = #taken - #given, from = me.hand:without(given) }))
    end
    game:move_together({
      { cards = given, to = { player = me, pile = "star" } },
      { cards = taken, to = me },
    }, { reason = "swap", face_down = true })
  end,
})

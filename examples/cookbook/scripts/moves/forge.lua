local forge = sgs.skill("forge")

local function forged(move)
  return move:entering("discard_pile"):filter(function(card)
    return card:mark("forged") > 0
  end)
end

forge:active({
  limit = "phase",
  discard = 1,
  run = function(me, choice)
    local scrap = choice.card
    game:create_card("crossbow", scrap.suit, math.max(scrap.rank, 1), me):add_mark("forged")
  end,
})

forge:on("cards_moving", {
  whose = "any",
  entering = "discard_pile",
  silent = true,
  when = function(_, move)
    return #forged(move) > 0
  end,
  run = function(_, move)
    move:redirect(forged(move), "void")
  end,
})

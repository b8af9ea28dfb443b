local zhichi = sgs.skill("zhichi", { compulsory = true })

-- The second timing catches a card that was waiting for its answer when the damage came.
local wary = zhichi:effect("wary"):on({ "card_effecting", "card_taking_effect" }, {
  when = function(_, aim)
    return aim.card:is("slash") or aim.card.type == "trick"
  end,
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

zhichi:on("damage_taken", {
  my_turn = false,
  when = function(me)
    return not me:has_skill(wary)
  end,
  run = function(me)
    me:arm(wary, { lasts = "turn" })
  end,
})

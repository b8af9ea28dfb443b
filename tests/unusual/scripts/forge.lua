-- Melt two cards into a new Axe, which leaves the game when it would reach the discard pile.
local forge = sgs.skill("forge")

forge:active({
  limit = "game",
  discard = 2,
  run = function(me)
    local axe = game:create_card("axe", "spade", 1)
    axe:remember("forged", true)
    me:use_card(axe)
  end,
})

forge:on("cards_moving", {
  whose = "any",
  entering = "discard_pile",
  silent = true,
  run = function(_, move)
    local forged = table.filter(move:entering("discard_pile"), function(card)
      return card:recall("forged")
    end)
    move:redirect(forged, "void")
  end,
})

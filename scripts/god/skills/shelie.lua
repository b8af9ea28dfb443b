sgs.skill("shelie"):on("phase_start", {
  phase = "draw",
  instead = true,
  run = function(me)
    local cards = game:reveal(5)
    local suits = sgs.list({ "spade", "heart", "club", "diamond" }):filter(function(suit)
      return cards:any({ suit = suit })
    end)
    me:take(
      me:choose_cards({ from = cards, count = #suits, suit = suits, different = "suit", prompt = "one_per_suit" })
    )
  end,
})

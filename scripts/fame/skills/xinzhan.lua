local xinzhan = sgs.skill("xinzhan")

xinzhan:active({
  limit = "phase",
  when = function(me)
    return me.hand_size > me.max_hp
  end,
  run = function(me)
    local cards = game:peek(xinzhan.params.cards)
    local hearts = me:choose_cards({ from = cards, suit = "heart", min = 1, optional = true, prompt = "take_hearts" })
    me:take(hearts, { visible = true })
    me:ask_arrange(cards:filter({ zone = "draw_pile" }), { top_only = true })
  end,
})

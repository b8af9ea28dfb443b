sgs.skill("buyi"):on("dying", {
  whose = "any",
  when = function(_, dying)
    return dying.player.hand_size > 0
  end,
  run = function(me, dying)
    local patient = dying.player
    local card = me:choose_from(patient, "hand")
    me:show(card)
    if card and card.category ~= "basic" then
      patient:discard(card)
      patient:recover(1)
    end
  end,
})

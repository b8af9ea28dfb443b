sgs.skill("shenzhi"):on("phase_start", {
  phase = "start",
  when = function(me)
    return me.hand_size > 0 and me.hand:all(function(card)
      return me:can_discard(card)
    end)
  end,
  run = function(me)
    local hand = me.hand
    me:discard(hand)
    if #hand >= me.hp then
      me:recover(1)
    end
  end,
})

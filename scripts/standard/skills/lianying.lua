sgs.skill("lianying"):on("cards_moved", {
  lost = "hand",
  when = function(me)
    return me.hand_size == 0
  end,
  run = function(me)
    me:draw(1)
  end,
})

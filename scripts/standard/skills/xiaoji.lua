sgs.skill("xiaoji"):on("cards_moved", {
  lost = "equipment",
  run = function(me, move)
    me:draw(2 * #move:lost(me, "equipment"))
  end,
})

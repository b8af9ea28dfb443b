local renjie = sgs.skill("renjie", { compulsory = true })

renjie:on("damage_taken", {
  run = function(me, damage)
    me:add_mark("patience", damage.amount)
  end,
})

renjie:on("cards_moved", {
  discarded = "hand",
  phase = "discard",
  my_turn = true,
  run = function(me, move)
    me:add_mark("patience", #move:discarded(me, "hand"))
  end,
})

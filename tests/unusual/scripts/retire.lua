-- Once, when dying, leave the game until the round ends, and come back with 2 hp.
sgs.skill("retire", { limited = true }):on("dying", {
  run = function(me)
    me:recover(2 - me.true_hp)
    me:bench({ lasts = "round" })
  end,
})

sgs.skill("yiji"):on("damage_taken", {
  each = "point",
  run = function(me)
    me:ask_share(game:peek(2))
  end,
})

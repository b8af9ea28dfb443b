sgs.skill("yiji"):on("damage_taken", {
  each = "point",
  run = function(me)
    me:share(game:peek(2))
  end,
})

sgs.skill("sympathy"):on("choice_made", {
  whose = "other",
  name = "lose_hp",
  run = function(_, chosen)
    chosen.player:draw(1)
  end,
})

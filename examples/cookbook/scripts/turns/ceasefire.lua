sgs.skill("ceasefire"):on("damage_taken", {
  limit = "round",
  when = function(me)
    return game.current and not me.in_turn
  end,
  run = function()
    game:end_turn()
  end,
})

sgs.skill("guanxing"):on("phase_start", {
  phase = "start",
  run = function(me)
    me:ask_arrange(game:peek(math.min(#game.players, 5)))
  end,
})

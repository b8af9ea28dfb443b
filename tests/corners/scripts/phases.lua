sgs.skill("idle"):on("phase_changing", {
  phase = "draw",
  when = function(me)
    return me:has_phase_ahead("draw")
  end,
  run = function(me)
    me:skip_phase("draw")
  end,
})

sgs.skill("curfew"):on("phase_changing", {
  phase = "draw",
  run = function()
    game:end_turn()
  end,
})

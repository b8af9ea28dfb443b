sgs.skill("second_wind"):on("phase_end", {
  phase = "play",
  cost = { hp = 1 },
  when = function(_, phase)
    return not phase.extra
  end,
  run = function(me)
    me:add_phase("play")
  end,
})

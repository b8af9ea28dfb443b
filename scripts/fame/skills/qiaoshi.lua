sgs.skill("qiaoshi"):on("phase_start", {
  whose = "other",
  phase = "finish",
  when = function(me, phase)
    return phase.player.alive and phase.player.hand_size == me.hand_size
  end,
  run = function(me, phase)
    phase.player:draw(1)
    me:draw(1)
  end,
})

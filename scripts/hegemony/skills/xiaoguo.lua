sgs.skill("xiaoguo"):on("phase_start", {
  whose = "other",
  phase = "finish",
  when = function(_, phase)
    return phase.player.alive
  end,
  discard = { type = "basic" },
  run = function(me, phase)
    if not phase.player:ask_discard({ type = "equipment", optional = true, prompt = "equipment_or_damage" }) then
      me:deal_damage(phase.player, 1)
    end
  end,
})

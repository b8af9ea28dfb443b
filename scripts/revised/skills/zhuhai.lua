-- Being asked for the Slash is the choice, so the trigger itself doesn't ask.
sgs.skill("zhuhai"):on("phase_start", {
  whose = "other",
  phase = "finish",
  ask = false,
  when = function(_, phase)
    return phase.player.alive and #phase.player:history("damage_dealt") > 0
  end,
  run = function(me, phase)
    me:ask_use("slash", { targets = phase.player, ignore_range = true })
  end,
})

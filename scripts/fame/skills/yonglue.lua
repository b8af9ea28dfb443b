sgs.skill("yonglue"):on("phase_start", {
  whose = "other",
  phase = "judge",
  when = function(me, phase)
    return #phase.player.delayed > 0 and me:reaches(phase.player) and me:can_use("slash", phase.player)
  end,
  run = function(me, phase)
    me:discard(me:choose_from(phase.player, "delayed"))
    local use = me:use_card("slash", phase.player)
    if use and #use.damages == 0 then
      me:draw(1)
    end
  end,
})

local xiantu = sgs.skill("xiantu")

local pledge = xiantu:effect("pledge"):on("phase_end", {
  whose = "other",
  when = function(_, phase)
    return not game:history("death", { within = "phase" }):any(function(death)
      return death.killer == phase.player
    end)
  end,
  run = function(me)
    me:lose_hp(1)
  end,
})

xiantu:on("phase_start", {
  whose = "other",
  phase = "play",
  run = function(me, phase)
    me:draw(xiantu.params.cards)
    me:give(me:choose_cards({ count = xiantu.params.cards, prompt = "give_to_current" }), phase.player)
    me:arm(pledge, { lasts = "phase" })
  end,
})

sgs.skill("keji"):on("phase_changing", {
  phase = "discard",
  when = function(me)
    return #me:history({ "card_used", "card_responded" }, { card = "slash", phase = "play" }) == 0
  end,
  run = function(_, phase)
    phase:skip()
  end,
})

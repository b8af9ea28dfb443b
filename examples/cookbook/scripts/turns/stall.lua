sgs.skill("stall"):on("before_turn", {
  whose = "other",
  limit = "round",
  discard = 2,
  when = function(_, turn)
    return not turn.extra
  end,
  run = function(_, turn)
    turn:skip()
  end,
})

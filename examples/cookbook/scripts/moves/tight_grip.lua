sgs.skill("tight_grip", { compulsory = true }):on("cards_moving", {
  lost = "equipment",
  reason = { "discard", "take" },
  when = function(me, move)
    return move.by ~= me
  end,
  run = function(me, move)
    move:cancel(move:lost(me, "equipment"))
  end,
})

sgs.skill("heg_kongcheng", { compulsory = true }):on("becoming_target", {
  card = { "slash", "duel" },
  when = function(me)
    return me.hand_size == 0
  end,
  run = function(_, aim)
    aim:cancel()
  end,
})

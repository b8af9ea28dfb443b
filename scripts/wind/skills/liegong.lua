sgs.skill("liegong"):on("target_specified", {
  card = "slash",
  phase = "play",
  my_turn = true,
  when = function(me, aim)
    return aim.target.hand_size >= me.hp or aim.target.hand_size <= me.attack_range
  end,
  run = function(_, aim)
    aim:forbid_offset()
  end,
})

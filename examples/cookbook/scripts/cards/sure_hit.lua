sgs.skill("sure_hit", { compulsory = true }):on("target_specified", {
  card = { "slash", "duel" },
  when = function(_, aim)
    return aim.target.wounded
  end,
  run = function(_, aim)
    aim:forbid_answers()
  end,
})

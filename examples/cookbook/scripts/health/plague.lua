local plague = sgs.skill("plague", { compulsory = true })

plague:on("recovering", {
  whose = "other",
  my_turn = true,
  run = function(_, recovery)
    recovery:prevent()
  end,
})

plague:on("losing_hp", {
  whose = "other",
  my_turn = true,
  run = function(_, loss)
    loss:add(1)
  end,
})

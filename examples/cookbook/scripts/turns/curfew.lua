sgs.skill("curfew", { compulsory = true }):on("play_asked", {
  whose = "other",
  when = function(_, moment)
    return #moment.player:history("card_used", { within = "phase" }) >= 3
  end,
  run = function()
    game:end_phase()
  end,
})

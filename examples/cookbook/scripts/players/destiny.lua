local destiny = sgs.skill("destiny", { compulsory = true })

destiny:on("turn_start", {
  run = function(me)
    me:add_mark("portent", game.round)
  end,
})

destiny:on("mark_changed", {
  name = "portent",
  when = function(me)
    return me:mark("portent") >= 40
  end,
  run = function(me)
    game:end_game(me)
  end,
})

-- Every other round is a drought, in which all fire damage is +1.
local almanac = sgs.skill("almanac", { compulsory = true })

almanac:on("round_start", {
  when = function()
    return game.round % 2 == 1
  end,
  run = function()
    game:add_mark("drought", 1, { lasts = "round" })
  end,
})

almanac:on("taking_damage", {
  whose = "any",
  element = "fire",
  when = function()
    return game:mark("drought") > 0
  end,
  run = function(_, damage)
    damage:add(1)
  end,
})

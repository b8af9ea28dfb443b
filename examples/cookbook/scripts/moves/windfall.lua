local windfall = sgs.skill("windfall", { compulsory = true })

windfall:on("drawing", {
  limit = "turn",
  when = function()
    return game.phase ~= "draw"
  end,
  run = function(_, draw)
    draw:add(1)
  end,
})

windfall:on("reshuffled", {
  run = function(me)
    me:recover(1)
  end,
})

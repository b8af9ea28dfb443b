local function last_alive()
  if #game.players == 1 then
    return game.players
  end
end

sgs.mode("2x2", { winners = last_alive })
sgs.mode("brothers", { winners = last_alive })

sgs.option("head_start"):modify("hand_limit", function()
  return game:option("head_start")
end)

local second_look = sgs.option("second_look", {
  choose_generals = function()
    game:offer_generals(game.players, 2)
  end,
})

second_look:on("hands_dealt", {
  run = function()
    for _, player in game:offer_redraw(game.players) do
      player:draw(1)
    end
  end,
})

sgs.option("redraws"):on("hands_dealt", {
  run = function()
    local undecided = game.players
    for _ = 1, game:option("redraws") do
      undecided = game:offer_redraw(undecided)
    end
  end,
})

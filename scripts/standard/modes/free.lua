sgs.mode("free", {
  winners = function()
    if #game.players <= 1 then
      return game.players
    end
  end,
})

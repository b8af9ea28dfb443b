-- A mode that outlives its leader.
sgs.mode("regency", {
  winners = function()
    return #game.players == 1 and game.players or nil
  end,
})

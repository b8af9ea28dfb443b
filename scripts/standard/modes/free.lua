sgs.mode("free", {
  winners = function()
    local living = game.all_players:filter({ dead = false })
    if #living <= 1 then
      return living
    end
  end,
})

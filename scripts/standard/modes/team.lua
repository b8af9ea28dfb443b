sgs.mode("team", {
  winners = function()
    local living = game.all_players:filter({ dead = false })
    local survivor = living[1]
    if survivor and living:all({ side = survivor.side }) then
      return game.all_players:filter({ side = survivor.side })
    end
  end,
})

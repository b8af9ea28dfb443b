sgs.mode("team", {
  winners = function()
    local survivor = game.players[1]
    if survivor and game.players:all({ side = survivor.side }) then
      return game.all_players:filter({ side = survivor.side })
    end
  end,
})

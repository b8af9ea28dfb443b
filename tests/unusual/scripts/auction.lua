-- Reveal two cards. Everybody bids hp in secret, and a single highest bidder pays and takes them.
sgs.skill("auction"):active({
  limit = "phase",
  run = function()
    local lot = game:reveal(2)
    local bids = {}
    for _, player in ipairs(game.players) do
      bids[player] = player:choose_option({ 0, 1, 2 }, { secret = true })
    end
    local highest = game.players:highest(function(player)
      return bids[player]
    end)
    if #highest == 1 then
      highest[1]:lose_hp(bids[highest[1]])
      highest[1]:take(lot)
    end
  end,
})

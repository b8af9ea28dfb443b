sgs.skill("council"):active({
  limit = "phase",
  run = function(me)
    -- Nobody sees a pick until it is shown, so asking in turn is as good as asking at once.
    local opinions = game.players:flat_map(function(player)
      return player:choose_cards({ from = "hand" }) or {}
    end)
    for _, card in ipairs(opinions) do
      card.holder:show(card)
    end

    local red = #opinions:filter({ color = "red" })
    local black = #opinions:filter({ color = "black" })
    if red > black then
      me:draw(2)
    elseif black > red then
      me:recover(1)
    end
  end,
})

sgs.skill("shifei"):on("card_needed", {
  card = "jink",
  when = function()
    return game.current and game.current.in_turn
  end,
  run = function(me, need)
    local current = assert(game.current)
    current:draw(1)
    local richest = game.players:highest(function(player)
      return player.hand_size
    end)
    if richest:contains(current) then
      return
    end
    local blamed = #richest == 1 and richest[1] or me:choose_player(richest, { prompt = "choose_scapegoat" })
    if me:discard(me:choose_from(blamed, "cards", { discardable = true })) then
      need:supply("jink")
    end
  end,
})

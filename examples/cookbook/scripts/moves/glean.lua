local glean = sgs.skill("glean")

glean:on("cards_moved", {
  gained = "hand",
  ask = false,
  when = function(me, move)
    local salvaged = move:leaving("discard_pile")
    return move:gained(me, "hand"):any(function(card)
      return salvaged:contains(card)
    end)
  end,
  run = function(me)
    me:draw(1)
  end,
})

glean:active({
  limit = "phase",
  when = function()
    return #game.discard_pile > 0
  end,
  run = function(me)
    local discarded = game.discard_pile
    me:take(discarded[#discarded])
  end,
})

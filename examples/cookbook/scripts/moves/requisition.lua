sgs.skill("requisition"):active({
  limit = "phase",
  targets = { holding = "equipment" },
  run = function(me, choice)
    local card = me:choose_from(choice.target, "equipment")
    local takers = game.players:filter(function(player)
      return card and player:can_receive(card)
    end)
    local taker = me:choose_player(takers, { optional = true })
    if taker then
      game:move(card, { player = taker, zone = "equipment" })
    else
      game:move(card, "draw_pile", { bottom = true })
    end
  end,
})

local reward = sgs.option("first_reveal_reward")

reward:on("table_set", {
  when = function()
    return not game.all_players:any(function(player)
      return player.general or player.deputy
    end)
  end,
  run = function()
    game:remember("unclaimed", true)
  end,
})

-- The claim is settled before a skill's cost, which may lead another player to reveal.
reward:on("general_turned_up", {
  when = function(_, event)
    return not event.shown and game:recall("unclaimed") ~= nil
  end,
  run = function(player)
    game:remember("unclaimed", nil)
    player:remember("revealed_first", true)
  end,
})

-- The priority puts it ahead of the mode's bonuses.
reward:on("general_revealed", {
  priority = 1,
  when = function(player)
    return player:recall("revealed_first") ~= nil
  end,
  run = function(player)
    player:remember("revealed_first", nil)
    if player:choose_option({ "draw" }, { optional = true, prompt = "first_to_reveal" }) then
      player:draw(reward.params.cards)
    end
  end,
})

sgs.skill("yaoming"):on({ "damage_dealt", "damage_taken" }, {
  limit = "turn",
  when = function()
    return game.current and game.current.in_turn
  end,
  targets = {
    where = function(me, target)
      return target.hand_size ~= me.hand_size
    end,
  },
  run = function(me, _, choice)
    if choice.target.hand_size > me.hand_size then
      me:discard(me:choose_from(choice.target, "hand"))
    else
      choice.target:draw(1)
    end
  end,
})

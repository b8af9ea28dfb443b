sgs.skill("shibei", { compulsory = true }):on("damage_taken", {
  when = function()
    return game.current and game.current.in_turn
  end,
  run = function(me, damage)
    -- A damage during the first one's dying is over sooner, so they count in the order they began.
    local first = me:history("taking_damage"):find(function(earlier)
      return not earlier.stopped
    end)
    if damage == first then
      me:recover(1)
    else
      me:lose_hp(1)
    end
  end,
})

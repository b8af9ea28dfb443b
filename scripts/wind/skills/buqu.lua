local buqu = sgs.skill("buqu")

---@param me Player
---@return boolean
local function ranks_differ(me)
  local pile = me:pile("buqu")
  return pile:all(function(card)
    return card.rank == 0 or #pile:filter({ rank = card.rank }) == 1
  end)
end

buqu:on("hp_changed", {
  reason = { "damage", "loss" },
  when = function(me)
    return me.hp == 0
  end,
  pay = function(me, change)
    me:add_to_pile("buqu", game:peek(math.min(-change.amount, 1 - me.true_hp)))
  end,
  run = function(me, change)
    -- Kept on the damage or loss, so that a dying for which Buqu was declined isn't survived.
    change.parent:remember("endured", true)
    if ranks_differ(me) then
      change:avert_dying()
    end
  end,
})

buqu:on("rescue_ended", {
  ask = false,
  when = function(me, dying)
    return me.hp == 0 and dying.parent and dying.parent:recall("endured") and ranks_differ(me)
  end,
  run = function(_, dying)
    dying:avert_death()
  end,
})

buqu:on("recovered", {
  silent = true,
  when = function(me)
    return #me:pile("buqu") > 0
  end,
  run = function(me, recovery)
    game:move(me:choose_cards({ pile = "buqu", count = recovery.amount, prompt = "remove_from_buqu" }), "discard_pile")
  end,
})

buqu:on("skill_lost", {
  skill = "buqu",
  silent = true,
  run = function(me)
    -- Where players have two generals, the cards lie on one of them and go with its skill.
    if me.deputy or #me.hidden > 0 then
      game:move(me:pile("buqu"), "discard_pile")
    end
    me:start_dying()
  end,
})

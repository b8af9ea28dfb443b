local zhanjue = sgs.skill("zhanjue")

local fighting = zhanjue:effect("fighting"):on("card_finished", {
  whose = "any",
  card = { via = zhanjue },
  once = true,
  run = function(me, use)
    local hurt = game.players:filter(function(player)
      return use.damages:any(function(damage)
        return damage.target == player
      end)
    end)
    local drawn = #me:draw(1)
    for _, player in ipairs(hurt) do
      local cards = player:draw(1)
      if player == me then
        drawn = drawn + #cards
      end
    end
    me:add_mark("last_stand", drawn, { lasts = "phase" })
    if me:mark("last_stand") >= zhanjue.params.draws then
      me:remember("fought_out", true, { lasts = "turn" })
    end
  end,
})

zhanjue:convert({
  into = "duel",
  at_will = true,
  when = function(me)
    return me.hand_size > 0 and not me:recall("fought_out")
  end,
  cards = {
    from = "hand",
    playable = false,
    count = function(me)
      return me.hand_size
    end,
  },
  run = function(me)
    me:arm(fighting, { lasts = "phase" })
  end,
})

local haoshi = sgs.skill("haoshi")

local alms = haoshi:effect("alms"):on("draw_done", {
  when = function(me)
    return me.hand_size > 5
  end,
  run = function(me)
    local poorest = me.others:lowest(function(other)
      return other.hand_size
    end)
    local gift = me:choose({
      cards = { count = math.floor(me.hand_size / 2), from = "hand" },
      targets = { among = poorest },
      prompt = "give_half",
    })
    if gift then
      me:give(gift.cards, gift.target)
    end
  end,
})

haoshi:on("draw_count", {
  run = function(me, draw)
    draw:add(2)
    me:arm(alms, { lasts = draw })
  end,
})

local luoyi = sgs.skill("luoyi")

local bared = luoyi:effect("bared"):on("dealing_damage", {
  card = { "slash", "duel" },
  direct = true,
  run = function(_, damage)
    damage:add(1)
  end,
})

luoyi:on("draw_count", {
  when = function(_, draw)
    return draw.amount > 0
  end,
  run = function(me, draw)
    draw:add(-1)
    me:arm(bared, { lasts = "turn" })
  end,
})

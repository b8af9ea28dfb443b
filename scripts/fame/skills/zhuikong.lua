local zhuikong = sgs.skill("zhuikong")

local cowed = zhuikong:effect("cowed"):modify("cannot_target", function(me, query)
  return query.other ~= me
end)

local closing_in = zhuikong:effect("closing_in")
closing_in:modify("distance_to_others", {
  value = -math.huge,
  when = function(_, query)
    return query.other == closing_in.giver
  end,
})

zhuikong:on("turn_start", {
  whose = "other",
  when = function(me, turn)
    return me.wounded and me:can_pindian(turn.player)
  end,
  run = function(me, turn)
    local pindian = me:pindian(turn.player)
    turn.player:arm(pindian and pindian.winner == me and cowed or closing_in, { lasts = "turn" })
  end,
})

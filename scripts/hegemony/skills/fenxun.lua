local fenxun = sgs.skill("fenxun")

local closed_in = fenxun:effect("closed_in")

-- No distance between two players is less than 1.
closed_in:modify("distance_to_others", {
  value = -math.huge,
  when = function(me, query)
    return me:recall("closed_in_on", query.other)
  end,
})

fenxun:active({
  limit = "phase",
  discard = 1,
  targets = { others = true },
  run = function(me, choice)
    me:remember("closed_in_on", true, { about = choice.target, lasts = "turn" })
    me:arm(closed_in, { lasts = "turn" })
  end,
})

local fenxun = sgs.skill("fenxun")

local closed_in = fenxun:effect("closed_in")

-- No distance between two players is less than 1.
closed_in:modify("distance_to_others", {
  value = -math.huge,
  when = function(_, query)
    return query.other == closed_in.data
  end,
})

fenxun:active({
  limit = "phase",
  discard = 1,
  targets = { others = true },
  run = function(me, choice)
    me:arm(closed_in, { lasts = "turn", data = choice.target })
  end,
})

local quarry = sgs.skill("quarry")

-- A distance between two players is never less than 1.
local hunted = quarry:effect("hunted"):modify("distance_from_others", -math.huge)

hunted:on("turn_end", {
  silent = true,
  -- It ends after the other triggers of this timing.
  priority = -1,
  run = function(me)
    me:disarm(hunted)
  end,
})

quarry:active({
  limit = "phase",
  targets = { others = true },
  run = function(_, choice)
    choice.target:arm(hunted)
  end,
})

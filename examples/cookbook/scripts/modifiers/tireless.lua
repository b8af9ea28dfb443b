local tireless = sgs.skill("tireless")

tireless:active({
  limit = "phase",
  run = function(me)
    me:draw(1)
  end,
})

tireless:modify("skill_limit", {
  skill = tireless,
  value = function(me)
    -- The `limit` allows one use already.
    return me.lost_hp - 1
  end,
})

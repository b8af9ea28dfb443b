local scrap = sgs.skill("scrap")

scrap:active({
  when = function(me)
    return me:slots("weapon") > 0
  end,
  run = function(me)
    me:set_slots("weapon", 0)
  end,
})

scrap:on("slots_changed", {
  whose = "any",
  ask = false,
  when = function(_, change)
    return change.amount < 0
  end,
  run = function(me)
    me:draw(2)
  end,
})

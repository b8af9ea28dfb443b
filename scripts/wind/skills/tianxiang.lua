local tianxiang = sgs.skill("tianxiang")

-- The cards are drawn before the transferred damage spreads along a chain.
local amends = tianxiang:effect("amends")
amends:on("damage_finished", {
  once = true,
  when = function(_, damage)
    return damage:enclosing("damage") == amends.data
  end,
  run = function(me)
    me:draw(me.lost_hp)
  end,
})

tianxiang:on("taking_damage", {
  discard = { suit = "heart", from = "hand" },
  targets = { others = true },
  run = function(_, damage, choice)
    choice.target:arm(amends, { data = damage, lasts = damage })
    damage:transfer(choice.target)
  end,
})

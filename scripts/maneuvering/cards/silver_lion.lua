local silver_lion = sgs.skill("silver_lion", { compulsory = true })

silver_lion:on("taking_damage", {
  when = function(_, damage)
    return damage.amount > 1
  end,
  run = function(_, damage)
    damage:set(1)
  end,
})

silver_lion:on("unequipped", {
  card = "silver_lion",
  when = function(me)
    return me.wounded
  end,
  run = function(me)
    me:recover(1)
  end,
})

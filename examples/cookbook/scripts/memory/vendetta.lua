local vendetta = sgs.skill("vendetta", { compulsory = true })

vendetta:on("damage_taken", {
  when = function(_, damage)
    return damage.source
  end,
  run = function(me, damage)
    me:add_mark("grudge", 1, { about = damage.source })
  end,
})

vendetta:on("dealing_damage", {
  when = function(me, damage)
    return me:mark("grudge", damage.target) > 0
  end,
  run = function(me, damage)
    damage:add(me:mark("grudge", damage.target))
    me:set_mark("grudge", 0, { about = damage.target })
  end,
})

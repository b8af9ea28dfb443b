local surge = sgs.skill("surge", { charge = { start = 1, max = 3 } })

surge:active({
  cost = { charge = 2 },
  targets = { others = true },
  run = function(me, choice)
    me:deal_damage(choice.target, 1)
  end,
})
surge:on("damage_taken", {
  ask = false,
  run = function(me, damage)
    me:add_charge(damage.amount)
  end,
})

sgs.skill("kuanggu", { compulsory = true }):on("damage_dealt", {
  each = "point",
  when = function(me, damage)
    return me.wounded and damage.distance and damage.distance <= 1
  end,
  run = function(me)
    me:recover(1)
  end,
})

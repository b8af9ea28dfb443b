sgs.skill("kuanggu", { compulsory = true }):on("damage_dealt", {
  each = "point",
  reveal_at = {
    timing = "taking_damage",
    when = function(me, damage)
      return damage.source == me and damage.amount > 0 and me:distance_to(damage.target) <= 1
    end,
  },
  when = function(me, damage)
    return me.wounded and damage.distance and damage.distance <= 1
  end,
  run = function(me)
    me:recover(1)
  end,
})

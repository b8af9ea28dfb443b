sgs.skill("long_arm", { compulsory = true }):modify("attack_range", function(me)
  return math.max(0, me.hand_size - me.hand_limit)
end)

sgs.skill("qianju", { compulsory = true }):modify("distance_to_others", function(me)
  return -me.lost_hp
end)

local oath = sgs.skill("oath", { mission = true }):modify("hand_limit", 1)

oath:on("damage_dealt", {
  when = function(_, damage)
    return damage.amount >= 2
  end,
  success = function(me)
    me:gain_skill("paoxiao")
  end,
})
oath:on("dying", {
  failure = function(me)
    me:set_hp(1)
  end,
})

sgs.skill("molt", { compulsory = true }):on("max_hp_changed", {
  when = function(_, change)
    return change.amount < 0
  end,
  run = function(me)
    me:set_hp(me.max_hp)
  end,
})

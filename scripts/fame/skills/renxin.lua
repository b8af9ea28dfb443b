sgs.skill("renxin"):on("taking_damage", {
  whose = "other",
  discard = { type = "equipment" },
  when = function(_, damage)
    return damage.target.hp == 1
  end,
  run = function(me, damage)
    me:turn_over()
    damage:prevent()
  end,
})

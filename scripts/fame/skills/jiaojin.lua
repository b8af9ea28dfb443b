sgs.skill("jiaojin"):on("taking_damage", {
  discard = { type = "equipment" },
  when = function(_, damage)
    return damage.source and damage.source.gender == "male"
  end,
  run = function(_, damage)
    damage:add(-1)
  end,
})

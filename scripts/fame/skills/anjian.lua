-- It can't be declined, but has no compulsory tag, so skills that suppress others reach it.
sgs.skill("anjian"):on("dealing_damage", {
  card = "slash",
  direct = true,
  ask = false,
  when = function(me, damage)
    return not damage.target:reaches(me)
  end,
  run = function(_, damage)
    damage:add(1)
  end,
})

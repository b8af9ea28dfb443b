sgs.skill("kylin_bow"):on("dealing_damage", {
  card = "slash",
  direct = true,
  when = function(_, damage)
    return damage.target.equipment:any({ type = "horse" })
  end,
  run = function(me, damage)
    me:ask_discard({ from = damage.target.equipment, type = "horse" })
  end,
})

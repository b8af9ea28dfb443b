sgs.skill("guding_blade", { compulsory = true }):on("dealing_damage", {
  card = "slash",
  direct = true,
  when = function(_, damage)
    return damage.target.hand_size == 0
  end,
  run = function(_, damage)
    damage:add(1)
  end,
})

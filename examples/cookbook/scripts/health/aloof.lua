sgs.skill("aloof", { compulsory = true }):on("taking_damage", {
  when = function(_, damage)
    return damage.chain or damage.transferred
  end,
  run = function(_, damage)
    damage:prevent()
  end,
})

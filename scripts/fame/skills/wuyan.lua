sgs.skill("wuyan", { compulsory = true }):on({ "dealing_damage", "taking_damage" }, {
  card = { type = { "trick", "delayed_trick" } },
  run = function(_, damage)
    damage:prevent()
  end,
})

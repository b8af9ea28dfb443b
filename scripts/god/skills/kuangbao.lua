local kuangbao = sgs.skill("kuangbao", { compulsory = true })

kuangbao:on("game_start", {
  run = function(me)
    me:add_mark("wrath", 2)
  end,
})

kuangbao:on({ "damage_dealt", "damage_taken" }, {
  run = function(me, damage)
    me:add_mark("wrath", damage.amount)
  end,
})

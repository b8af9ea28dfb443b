sgs.skill("fangzhu"):on("damage_taken", {
  targets = { others = true },
  run = function(me, _, choice)
    choice.target:draw(me.lost_hp)
    choice.target:turn_over()
  end,
})

local pojun = sgs.skill("pojun")

pojun:on("damage_dealt", {
  card = "slash",
  direct = true,
  when = function(_, damage)
    return damage.target.alive
  end,
  run = function(_, damage)
    damage.target:draw(math.min(damage.target.hp, pojun.params.most))
    damage.target:turn_over()
  end,
})

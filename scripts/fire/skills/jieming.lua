sgs.skill("jieming"):on("damage_taken", {
  each = "point",
  targets = 1,
  run = function(_, _, choice)
    local target = choice.target
    target:draw(math.max(0, math.min(target.max_hp, 5) - target.hand_size))
  end,
})

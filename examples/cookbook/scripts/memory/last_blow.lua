-- Nothing here tests for death: whatever concerns a dead player is left out.
sgs.skill("last_blow"):active({
  limit = "phase",
  cost = { hp = 1 },
  targets = { others = true },
  run = function(me, choice)
    me:deal_damage(choice.target, 1)
    choice.target:draw(1)
    choice.target:turn_over()
  end,
})

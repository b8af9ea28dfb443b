sgs.skill("kurou"):active({
  cost = { hp = 1 },
  run = function(me)
    me:draw(2)
  end,
})

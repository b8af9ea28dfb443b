sgs.skill("pendulum", { switch = true }):active({
  limit = "phase",
  yang = function(me)
    me:draw(2)
  end,
  yin = function(me)
    me:recover(1)
  end,
})

sgs.skill("shenxing"):active({
  discard = 2,
  run = function(me)
    me:draw(1)
  end,
})

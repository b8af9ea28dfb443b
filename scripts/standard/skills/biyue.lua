sgs.skill("biyue"):on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(1)
  end,
})

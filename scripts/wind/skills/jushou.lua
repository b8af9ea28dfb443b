sgs.skill("jushou"):on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(3)
    me:turn_over()
  end,
})

local bahu = sgs.skill("bahu", { compulsory = true })

bahu:on("phase_start", {
  phase = "start",
  run = function(me)
    me:draw(1)
  end,
})

bahu:modify("use_limit", { card = "slash", value = 1 })

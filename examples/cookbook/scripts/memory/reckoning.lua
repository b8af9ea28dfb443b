sgs.skill("reckoning", { compulsory = true }):on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(#me:history("damage_taken", { within = "round" }))
  end,
})

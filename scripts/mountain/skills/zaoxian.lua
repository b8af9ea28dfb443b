sgs.skill("zaoxian", { awakening = true }):on("phase_start", {
  phase = "start",
  when = function(me)
    return #me:pile("field") >= 3
  end,
  run = function(me)
    me:add_max_hp(-1)
    me:gain_skill("jixi")
  end,
})

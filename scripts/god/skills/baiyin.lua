sgs.skill("baiyin", { awakening = true }):on("phase_start", {
  phase = "start",
  when = function(me)
    return me:mark("patience") >= 4
  end,
  run = function(me)
    me:add_max_hp(-1)
    me:gain_skill("jilue")
  end,
})

sgs.skill("hunzi", { awakening = true }):on("phase_start", {
  phase = "start",
  when = function(me)
    return me.hp == 1
  end,
  run = function(me)
    me:add_max_hp(-1)
    me:gain_skill({ "yingzi", "yinghun" })
  end,
})

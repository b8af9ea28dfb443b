sgs.skill("dangxian", { compulsory = true }):on("turn_start", {
  run = function(me)
    me:add_phase("play", { unskippable = true, at_once = true })
  end,
})

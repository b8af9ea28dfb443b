local juejing = sgs.skill("juejing", { compulsory = true })

juejing:on("draw_count", {
  when = function(me)
    return me.wounded
  end,
  run = function(me, draw)
    draw:add(me.lost_hp)
  end,
})

juejing:modify("hand_limit", 2)

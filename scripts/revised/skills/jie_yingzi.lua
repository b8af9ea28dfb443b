local yingzi = sgs.skill("jie_yingzi", { compulsory = true })

yingzi:on("draw_count", {
  run = function(_, draw)
    draw:add(1)
  end,
})

yingzi:modify("hand_limit_base", function(me)
  return me.max_hp
end)

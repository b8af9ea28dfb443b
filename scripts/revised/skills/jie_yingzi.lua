local yingzi = sgs.skill("jie_yingzi", { compulsory = true })

yingzi:on("draw_count", {
  run = function(_, draw)
    draw:add(1)
  end,
})

yingzi:modify("hand_limit", function(me)
  return me.lost_hp
end)

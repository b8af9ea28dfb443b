sgs.skill("yingzi"):on("draw_count", {
  run = function(_, draw)
    draw:add(1)
  end,
})

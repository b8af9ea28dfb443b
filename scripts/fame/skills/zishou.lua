sgs.skill("zishou"):on("draw_count", {
  when = function(me)
    return me.wounded
  end,
  run = function(me, draw)
    draw:add(me.lost_hp)
    me:skip_phase("play")
  end,
})

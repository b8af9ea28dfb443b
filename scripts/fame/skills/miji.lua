sgs.skill("miji"):on("phase_start", {
  phase = "finish",
  when = function(me)
    return me.wounded
  end,
  run = function(me)
    local counts = {}
    for count = 1, me.lost_hp do
      table.insert(counts, count)
    end
    local count = me:choose_option(counts, { prompt = "how_many_to_draw" })
    me:draw(count)
    me:ask_share(me.hand, me.others, { count = count })
  end,
})

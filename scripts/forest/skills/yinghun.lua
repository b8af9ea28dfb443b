sgs.skill("yinghun"):on("phase_start", {
  phase = "start",
  targets = { others = true },
  when = function(me)
    return me.wounded
  end,
  run = function(me, _, choice)
    local drawn, discarded = me.lost_hp, 1
    -- With one hp lost, the two modes are the same.
    if drawn > 1 and me:choose_option({ "draw_many", "discard_many" }) == "discard_many" then
      drawn, discarded = discarded, drawn
    end
    choice.target:draw(drawn)
    choice.target:ask_discard(discarded)
  end,
})

sgs.skill("bingyi"):on("phase_start", {
  phase = "finish",
  when = function(me)
    return me.hand_size > 0
  end,
  run = function(me)
    me:show(me.hand)
    if not me.hand:all({ color = "red" }) and not me.hand:all({ color = "black" }) then
      return
    end
    local choice = me:choose({ targets = { max = me.hand_size }, prompt = "each_draws_one" })
    for _, target in ipairs(game:in_action_order(choice and choice.targets or {})) do
      target:draw(1)
    end
  end,
})

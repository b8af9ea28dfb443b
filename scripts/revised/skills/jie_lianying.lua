sgs.skill("jie_lianying"):on("cards_moved", {
  lost = "hand",
  when = function(me)
    return me.hand_size == 0
  end,
  targets = {
    min = 1,
    where = function(me, _, choice, move)
      return #choice.targets < #move:lost(me, "hand")
    end,
  },
  run = function(_, _, choice)
    for _, target in ipairs(game:in_action_order(choice.targets)) do
      target:draw(1)
    end
  end,
})

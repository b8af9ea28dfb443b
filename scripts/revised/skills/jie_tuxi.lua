local tuxi = sgs.skill("jie_tuxi")

local raid = tuxi:effect("raid")
raid:on("draw_done", {
  run = function(me)
    for _, target in ipairs(game:in_action_order(raid.data)) do
      me:take(me:choose_from(target, "hand"))
    end
  end,
})

tuxi:on("draw_count", {
  targets = {
    min = 1,
    others = true,
    holding = "hand",
    where = function(me, target, choice, draw)
      return #choice.targets < draw.amount and target.hand_size >= me.hand_size
    end,
  },
  run = function(me, draw, choice)
    draw:add(-#choice.targets)
    me:arm(raid, { lasts = draw, data = choice.targets })
  end,
})

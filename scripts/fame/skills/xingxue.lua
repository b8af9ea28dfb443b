sgs.skill("xingxue"):on("phase_start", {
  phase = "finish",
  targets = {
    max = function(me)
      return me:has_skill("yanzhu") and me.hp or me.max_hp
    end,
  },
  run = function(_, _, choice)
    for _, student in ipairs(game:in_action_order(choice.targets)) do
      student:draw(1)
      game:move(student:choose_cards({ prompt = "return_to_top" }), "draw_pile")
    end
  end,
})

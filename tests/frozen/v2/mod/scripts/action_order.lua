sgs.skill("roll_call"):active({
  targets = { min = 1 },
  run = function(_, choice)
    choice.target:lose_hp(1)
    for position, player in ipairs(game:in_action_order(choice.targets)) do
      player:draw(position)
    end
  end,
})

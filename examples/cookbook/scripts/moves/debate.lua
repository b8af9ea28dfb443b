sgs.skill("debate"):active({
  limit = "phase",
  when = function(me)
    return me.hand_size > 0
  end,
  targets = { max = 3, others = true, holding = "hand" },
  run = function(me, choice)
    local pindian = me:pindian(game:in_action_order(choice.targets))
    if not pindian then
      return
    end
    for _, opponent in ipairs(pindian.opponents) do
      if pindian:winner_against(opponent) == me then
        opponent:lose_hp(1)
      end
    end
  end,
})

sgs.skill("juece"):on("phase_start", {
  phase = "finish",
  targets = {
    where = function(_, target)
      return target.hand_size == 0
    end,
  },
  run = function(me, _, choice)
    me:deal_damage(choice.target, 1)
  end,
})

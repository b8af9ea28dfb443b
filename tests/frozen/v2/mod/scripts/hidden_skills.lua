sgs.skill("hidden_fasting"):active({
  pay = function(me)
    me:lose_hp(me.hand_size)
  end,
  run = function(me)
    me:draw(me.lost_hp)
  end,
})

sgs.skill("hidden_retreat", { compulsory = true }):modify("distance_from_others", {
  value = 1,
  reveal_at = {
    timing = "turn_end",
    when = function(me)
      return me.wounded
    end,
  },
})

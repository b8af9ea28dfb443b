sgs.skill("kongcheng", { compulsory = true }):modify("cannot_be_targeted", {
  card = { "slash", "duel" },
  when = function(me)
    return me.hand_size == 0
  end,
})

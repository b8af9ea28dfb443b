-- Modifiers see the hand without the cards being used.
sgs.skill("halberd", { compulsory = true }):modify("extra_targets", {
  card = { name = "slash", zone = "hand" },
  value = 2,
  when = function(me)
    return me.hand_size == 0
  end,
})

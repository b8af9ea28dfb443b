sgs.skill("dimeng"):active({
  limit = "phase",
  discard = { min = 0 },
  targets = { count = 2, others = true },
  when = function(me)
    return #me.others >= 2
  end,
  valid = function(_, choice)
    return #choice.cards == math.abs(choice.targets[1].hand_size - choice.targets[2].hand_size)
  end,
  run = function(_, choice)
    choice.targets[1]:swap_hands(choice.targets[2])
  end,
})

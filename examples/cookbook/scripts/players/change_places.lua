sgs.skill("change_places", { limited = true }):active({
  targets = { count = 2, others = true },
  run = function(_, choice)
    choice.targets[1]:swap_seats(choice.targets[2])
  end,
})

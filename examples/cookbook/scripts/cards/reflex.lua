sgs.skill("reflex"):on("card_needed", {
  card = "slash",
  limit = "turn",
  discard = 1,
  when = function(_, need)
    return not need.using or #need.targets > 0
  end,
  run = function(_, need)
    need:supply("slash")
  end,
})

sgs.skill("axe"):on("card_offset", {
  card = "slash",
  discard = 2,
  when = function(_, aim)
    return aim.target.alive
  end,
  run = function(_, aim)
    aim:undo_offset()
  end,
})

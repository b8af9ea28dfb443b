sgs.skill("axe"):on("card_offset", {
  card = "slash",
  discard = 2,
  run = function(_, aim)
    aim:undo_offset()
  end,
})

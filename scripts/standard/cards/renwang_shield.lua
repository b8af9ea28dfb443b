sgs.skill("renwang_shield", { compulsory = true }):on("card_effecting", {
  card = { name = "slash", color = "black" },
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

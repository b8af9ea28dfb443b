sgs.skill("yizhong", { compulsory = true }):on("card_effecting", {
  card = { name = "slash", color = "black" },
  when = function(me)
    return not me:equipped("armor")
  end,
  run = function(_, aim)
    aim:make_ineffective()
  end,
})

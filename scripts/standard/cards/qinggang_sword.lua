sgs.skill("qinggang_sword", { compulsory = true }):on("target_specified", {
  card = "slash",
  run = function(_, aim)
    aim:ignore_armor()
  end,
})

sgs.skill("feint"):on("specifying_target", {
  card = "slash",
  run = function(me, aim)
    aim:cancel()
    me:draw(2)
  end,
})

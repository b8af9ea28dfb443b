sgs.skill("jizhi"):on("card_used", {
  card = { type = "trick" },
  run = function(me)
    me:draw(1)
  end,
})

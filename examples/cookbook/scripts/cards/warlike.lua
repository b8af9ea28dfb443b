sgs.skill("warlike", { compulsory = true }):on("card_used", {
  card = { type = "trick", damaging = true },
  run = function(me)
    me:draw(1)
  end,
})

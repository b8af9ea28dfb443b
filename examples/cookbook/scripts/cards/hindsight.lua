sgs.skill("hindsight", { compulsory = true }):on("card_effected", {
  card = { type = "trick" },
  when = function(me, aim)
    return aim.user ~= me
  end,
  run = function(me)
    me:draw(1)
  end,
})

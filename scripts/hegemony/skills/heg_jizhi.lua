sgs.skill("heg_jizhi"):on("card_used", {
  card = { type = "trick" },
  when = function(_, use)
    local is_virtual = #use.card.parts == 0
    return is_virtual or use.card:is({ converted = false })
  end,
  run = function(me)
    me:draw(1)
  end,
})

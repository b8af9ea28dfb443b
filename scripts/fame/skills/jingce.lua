local jingce = sgs.skill("jingce")

jingce:on("phase_end", {
  phase = "play",
  when = function(me)
    return #me:history("card_used") >= me.hp
  end,
  run = function(me)
    me:draw(jingce.params.cards)
  end,
})

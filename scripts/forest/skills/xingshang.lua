sgs.skill("xingshang"):on("death", {
  whose = "other",
  when = function(_, death)
    return death.player:has_cards()
  end,
  run = function(me, death)
    me:take(death.player.cards)
  end,
})

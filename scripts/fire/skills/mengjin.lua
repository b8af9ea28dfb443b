sgs.skill("mengjin"):on("card_offset", {
  card = "slash",
  when = function(_, aim)
    return aim.target:has_cards()
  end,
  run = function(me, aim)
    me:discard(me:choose_from(aim.target))
  end,
})

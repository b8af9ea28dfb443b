sgs.skill("mengjin"):on("card_offset", {
  card = "slash",
  when = function(me, aim)
    return me:can_discard(aim.target.cards)
  end,
  run = function(me, aim)
    me:discard(me:choose_from(aim.target, "cards", { discardable = true }))
  end,
})

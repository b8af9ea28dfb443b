local telltale = sgs.skill("telltale", { compulsory = true })

-- By `card_used` the card has left the hand, so this notes how it lay.
telltale:on("cards_moving", {
  silent = true,
  reason = "use",
  lost = "hand",
  card = { face_up = true },
  run = function(_, move)
    move:enclosing("use"):remember("was_face_up", true)
  end,
})

telltale:on("card_used", {
  when = function(_, use)
    return use:recall("was_face_up")
  end,
  run = function(me)
    me:draw(1)
  end,
})

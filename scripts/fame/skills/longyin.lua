sgs.skill("longyin"):on("card_used", {
  whose = "any",
  card = "slash",
  phase = "play",
  discard = 1,
  when = function(_, use)
    return use.user.in_turn
  end,
  run = function(me, use)
    use:uncount()
    if use.card.color == "red" then
      me:draw(1)
    end
  end,
})

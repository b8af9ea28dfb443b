sgs.skill("wordplay", { compulsory = true }):on("card_used", {
  when = function(me, use)
    -- The history already has the event that is being heard.
    return me:history("card_used")[1] == use
  end,
  run = function(me, use)
    me:draw(use.card.name_length)
  end,
})

local appraise = sgs.skill("appraise", { compulsory = true })

appraise:on("card_used", {
  whose = "other",
  card = { converted = true },
  run = function(me, use)
    me:draw(use.card:is({ via = "wusheng" }) and 2 or 1)
  end,
})

appraise:on("cards_moved", {
  discarded = true,
  when = function(me, move)
    return move.skill and move.by ~= me
  end,
  run = function(me)
    me:add_shield(1)
  end,
})

local omen = sgs.skill("omen")

local rosy = omen:effect("rosy"):modify("card_suit", "heart")

omen:on("judging", {
  run = function(me, judgement)
    me:arm(rosy, { lasts = judgement })
  end,
})

sgs.skill("gleaner", { compulsory = true }):on("cards_moved", {
  whose = "any",
  reason = { "judge", "pindian" },
  entering = "discard_pile",
  run = function(me, move)
    me:take(move.cards)
  end,
})

sgs.skill("churn", { compulsory = true }):on("reshuffled", {
  limit = "turn",
  run = function(me)
    me:discard(me:draw(1))
  end,
})

sgs.skill("augur", { compulsory = true }):on("cards_moving", {
  whose = "other",
  reason = "draw",
  run = function(me)
    me:judge()
  end,
})

sgs.skill("appraiser", { compulsory = true }):on("pindian_shown", {
  whose = "any",
  run = function(me, pindian)
    me:add_mark("black_duels", #pindian.cards:filter({ name = "duel", color = "black" }))
  end,
})

sgs.skill("gravedigger", { compulsory = true }):on("cards_moved", {
  whose = "any",
  reason = "discard",
  when = function(_, move)
    return move.by == nil
  end,
  run = function(me, move)
    me:take(move.cards)
  end,
})

sgs.skill("carapace", { compulsory = true }):on("shield_changed", {
  when = function(_, change)
    return change.amount < 0
  end,
  run = function(me, change)
    me:draw(-change.amount)
  end,
})

sgs.skill("bodkin", { compulsory = true }):modify("ignore_shield", { card = "slash" })

local scrap = sgs.skill("scrap")

scrap:active({
  when = function(me)
    return me:slots("weapon") > 0
  end,
  run = function(me)
    me:set_slots("weapon", 0)
  end,
})

scrap:on("slots_changed", {
  whose = "any",
  ask = false,
  when = function(_, change)
    return change.amount < 0
  end,
  run = function(me)
    me:draw(2)
  end,
})

sgs.skill("overawe", { compulsory = true }):modify("cannot_answer", {
  whose = "other",
  when = function(me, query)
    return query.other == me and query.player.wounded
  end,
})

sgs.skill("long_shot"):on("pindian_start", {
  run = function(me, pindian)
    pindian:supply(me, game:peek(1)[1])
  end,
})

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

sgs
  .skill("ledger")
  :active({
    cards = 1,
    run = function(me, choice)
      me:add_to_pile("ledger", choice.card)
      me:take(choice.card)
    end,
  })
  :on("cards_moved", {
    silent = true,
    run = function(me, move)
      me:add_mark("paid_in", #move:entering_pile("ledger", me))
      me:add_mark("paid_out", #move:leaving_pile("ledger", me))
      me:add_mark("of_the_game", #move:leaving_pile("ledger"))
    end,
  })

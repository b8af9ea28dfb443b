-- Scripts that are written the obvious way, and must mean what they seem to.

sgs.skill("cash_in", { compulsory = true }):on("phase_start", {
  phase = "finish",
  each = function(me)
    return me:mark("token")
  end,
  run = function(me)
    me:add_mark("token", -1)
    me:draw(1)
  end,
})

sgs.skill("swelling", { compulsory = true }):on("taking_damage", {
  each = "point",
  run = function(_, damage)
    damage:add(1)
  end,
})

sgs.skill("granary"):modify("pile_as_hand", "grain")

sgs.skill("hand_only"):convert({ into = "slash", cards = { from = "hand", playable = false } })

sgs.skill("paid_slash"):convert({ into = "slash", discard = 1 })

local relay = sgs.skill("relay")

relay:convert({
  into = "slash",
  attempt = function(me, need)
    need:supply(me.hand[1])
  end,
})

relay:on("card_needed", {
  card = "jink",
  run = function(me, need)
    need:supply(me.hand:find("jink"))
  end,
})

relay:on("card_used", {
  silent = true,
  card = { via = relay },
  run = function(me)
    me:add_mark("heard")
  end,
})

local kindle = sgs.skill("kindle")

kindle:on("card_declared", {
  card = "slash",
  run = function(_, use)
    use:change_card("fire_slash")
  end,
})

kindle:on("card_used", {
  silent = true,
  card = { via = kindle },
  run = function(me)
    me:add_mark("heard")
  end,
})

sgs.skill("thrift"):on("card_declared", {
  run = function(me, use)
    assert(me:take(use.card))
  end,
})

sgs.skill("restock"):on("card_declared", {
  run = function(me, use)
    me:add_to_pile("grain", use.card)
  end,
})

sgs.skill("cling"):on("cards_moving", {
  discarded = "hand",
  run = function(me, move)
    me:take(move:discarded(me))
  end,
})

sgs.skill("bribe"):convert({
  into = "slash",
  cards = 1,
  run = function(me, choice)
    me:give(choice.card, me.next)
  end,
})

sgs.skill("toll"):on("card_used", {
  ask = function(me)
    return me.next
  end,
  limit = "turn",
  cost = { mark = "token" },
  run = function(me)
    me:add_mark("heard")
  end,
})

sgs.skill("spoken"):on("card_used", {
  silent = false,
  run = function(me)
    me:add_mark("heard")
  end,
})

sgs.skill("herald", { compulsory = true }):on("game_start", {
  run = function(me)
    game:remember("weather", 7, { visible = true })
    game:remember("omen", "dark", { visible = me })
    game:remember("ledger", 1)
    me.hand[1]:remember("origin", "dealt", { visible = true })
  end,
})

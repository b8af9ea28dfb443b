local probe = require("probe")
local same, names = probe.same, probe.names

local function last_move()
  local moves = game:history("cards_moved")
  return moves[#moves]
end

probe.new("handling", {
  invoke = function(a, b)
    local function moved(done, reason)
      same({ done, last_move().reason }, { true, reason })
    end
    same({ names(a:draw()), names(a:draw(2)), last_move().reason }, { "slash", "jink peach", "draw" })
    moved(a:give(a.hand:find("slash"), b), "give")
    moved(a:take(b.hand:filter("veto"), { visible = true }), "take")
    moved(a:discard(b.equipment), "discard")
    same(last_move().by, a)
    assert(a:recast(a.hand:find("jink")) and #game:history("cards_moved", { reason = "recast" }) == 1)
    assert(a:add_to_pile("shelf", a.hand:find("peach")) and b:place(a.hand:find("pike")) and b:place(game:peek(1)[1]))
    moved(a:swap_hands(b), "swap")
    for _, done in ipairs({ a:take(nil), a:give(nil, b), a:discard(nil), a:recast(nil), a:place(nil) }) do
      same(done, false)
    end
  end,
})

probe.new("placing", {
  invoke = function(a, b)
    local top = game:peek(2)
    same({ top:map(probe.name), top[1].zone }, { { "slash", "jink" }, "draw_pile" })
    same(game:reveal(2), top)
    same(top[1].zone, "processing")
    assert(game:move(top, "draw_pile", { bottom = true }))
    same({ game.draw_pile:map(probe.name), last_move().reason }, { { "peach", "slash", "jink" }, "put" })

    local pike, snare = game:create_card("pike", "club", 5), game:create_card("snare")
    same({ pike.zone, pike.suit, pike.rank, snare.rank, snare.suit }, { "processing", "club", 5, 0 })
    for _, case in ipairs({
      { pike, b, "hand", b },
      { pike, { player = b, zone = "equipment" }, "equipment", b },
      { pike, { player = a }, "hand", a },
      { pike, { player = b, zone = "hand" }, "hand", b },
      { pike, { player = a, pile = "shelf" }, "pile", a },
      { pike, "discard_pile", "discard_pile" },
      { pike, "processing", "processing" },
      { snare, { player = b, zone = "delayed" }, "delayed", b },
      { pike, "void", "void" },
    }) do
      local card = case[1]
      assert(game:move(card, case[2], { reason = "give" }))
      same({ last_move().reason, card.zone, card.holder }, { "give", case[3], case[4] })
      assert(card:is({ zone = case[3] }))
    end

    assert(game:move_together({ { cards = top[1], to = a }, { cards = { top[2] }, to = b } }, { reason = "take" }))
    same({ names(last_move().cards), last_move().reason }, { "jink slash", "take" })
    game:reveal(1)
  end,
})

probe.new("secrets", {
  invoke = function(a, b, c)
    a:add_to_pile("shelf", a.hand:find("peach"))
    a:add_to_pile("cache", a.hand:find("veto"), { face_down = true, visible = { c } })
    a:give(a.hand:find("bout"), b, { visible = false })
    game:move(a.hand:find("feast"), b, { visible = true })
    a:show(a.hand:find("slash"))
    a:show(a.hand:filter("jink"), b)
  end,
})

probe.new("move_event", {
  invoke = function(a)
    a:discard(a.cards)
  end,
  cards_moving = function(me, move)
    same(
      { names(move.cards), move.reason, move.by, move.skill },
      { "jink peach pike slash", "discard", me, "move_event" }
    )
    move:redirect(me.hand:find("jink"), me.next)
    move:cancel(me.hand:filter("peach"))
  end,
  cards_moved = function(me, move)
    same({ names(move:lost(me)), names(move:lost(me, "equipment")) }, { "jink pike slash", "pike" })
    same({ names(move:gained(me.next)), names(move:gained(me.next, "equipment")), #move:gained(me) }, { "jink", "", 0 })
    same({ names(move:discarded(me, "equipment")), #move:discarded(me.next) }, { "pike", 0 })
    same({ names(move:entering("discard_pile")), names(move:entering({ "hand" })) }, { "pike slash", "jink" })
  end,
})

probe.new("move_cancelled", {
  invoke = function(a, b)
    a:give(a.hand, b)
  end,
  cards_moving = function(_, move)
    move:cancel()
  end,
})

probe.new("judgement", {
  invoke = function(a)
    local card = a:judge()
    same({ card.name, card.suit, card.parts[1].zone }, { "jink", "heart", "discard_pile" })
    assert(a:take(a:judge({ keep = true })))
    assert(#game:history("cards_moved", { reason = "judge" }) > 0)
  end,
  judge_start = function(_, judgement)
    same({ judgement.name, judgement.card }, { "judgement" })
  end,
  judging = function(me, judgement)
    if judgement.card.name == "slash" then
      judgement:replace(me.hand:find("jink"), { take_old = true })
    else
      judgement:replace(me.hand:find("peach"))
    end
  end,
  judged = function(_, judgement)
    same(judgement.card.color, "red")
  end,
})

probe.new("contest", {
  invoke = function(a, b)
    local won = a:pindian(b)
    same({ won.winner, won.cards[1].zone, last_move().reason }, { a, "processing", "pindian" })
    same(a:pindian(b).winner, nil)
    same(a:pindian(b), nil)
  end,
  pindian_start = function(me, pindian)
    same({ pindian.challenger, pindian.player, pindian.cards }, { me, me.next, {} })
  end,
  pindian_shown = function(me, pindian)
    same(pindian.cards:map(probe.name), { "slash", "jink" })
    pindian:add_rank(me, 9)
  end,
})

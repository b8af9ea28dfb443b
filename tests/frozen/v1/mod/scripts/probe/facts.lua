local probe = require("probe")
local same, names, sorted = probe.same, probe.names, probe.sorted

probe.new("player_facts", {
  invoke = function(a, b, c, d)
    same({ a.hp, a.true_hp, a.max_hp, a.lost_hp, a.wounded, a.shield, a.hand_limit }, { 2, 2, 5, 3, true, 1, 2 })
    same({ a.alive, a.dead, a.dying, a.in_turn, b.in_turn, b.wounded }, { true, false, false, true, false, false })
    same(
      { a.general, a.kingdom, a.gender, b.general, b.gender, b.kingdom },
      { "archivist", "山", "female", "soldier", "male" }
    )
    same({ a.role, a.side, b.role, b.side, c.role, c.side }, { "warden", "keep", "guard", "keep", "raider", "raider" })
    same({ a.chained, a.face_down, b.chained, b.face_down }, { false, false, true, true })
    same({ a.seat, d.seat, a.next, d.next, c.others }, { 1, 4, b, a, { a, b, d } })
    same(
      { names(a.hand), a.hand_size, names(a.equipment), names(a.cards) },
      { "jink", 1, "pike pony", "jink pike pony" }
    )
    same({ b.delayed:map(probe.name), names(a:pile("shelf")), #b:pile("shelf") }, { { "snare" }, "peach", 0 })
    same({ sorted(a.skills), a:has_skill("ledger"), b:has_skill("ledger") }, { "ledger player_facts", true, false })
    same({ a:is({ kingdom = "山", wounded = true }), a:is({ kingdom = "山", hp = 1 }) }, { true, false })
    same({ a:has_cards(), b:has_cards(), b:has_cards("cards"), b:has_cards("zones") }, { true, false, false, true })
    same({ b:has_cards({ "hand", "delayed" }), a:has_cards("pile"), d:has_cards("hand") }, { true, true, false })
    same({ a:equipped("weapon").name, a:equipped("offensive_horse").name, a:equipped("armor") }, { "pike", "pony" })
    same({ d:equipped("defensive_horse").name, a:slots("armor"), a.attack_range, b.attack_range }, { "mule", 1, 3, 1 })
    same({ a:distance_to(a), a:distance_to(c), c:distance_to(a), c:distance_to(d) }, { 0, 1, 2, 3 })
    same({ a:reaches(d), c:reaches(d), a:reaches(a) }, { true, false, false })
    same(
      { c:can_use("slash"), c:can_use("slash", d), c:can_use("slash", d, { ignore_range = true }) },
      { true, false, true }
    )
    same({ a:can_use(a.hand[1]), a:can_use("peach"), c:can_use("peach") }, { false, true, false })
    same({ a:can_receive("knife"), a:can_receive("mail"), b:can_receive("snare") }, { false, true, false })
    same({ c:can_receive(b.delayed[1]), a:can_pindian(c), a:can_pindian(b) }, { true, true, false })
    same(
      { a:has_phase_ahead("discard"), a:has_phase_ahead("draw"), b:has_phase_ahead("finish") },
      { true, false, false }
    )
  end,
})

probe.new("game_facts", {
  invoke = function(b, c, a)
    same({ game.players, game.all_players, game.current, game.dying }, { { b, c, a }, { a, b, c }, b })
    same({ game.phase, game.round, game.mode }, { "play", 1, "free" })
    same(
      { game.draw_pile:map(probe.name), game.discard_pile:map(probe.name) },
      { { "peach", "jink" }, { "veto", "bout" } }
    )
    same(sorted(game.unused_generals), "hermit sutler")
    local mentor, hermit = game:general("mentor"), game:general("hermit")
    same({ mentor.kingdom, mentor.kingdoms, mentor.gender, mentor.hp }, { "山", { "山" }, "female", 3 })
    same(
      { mentor.skills, hermit.kingdoms, game:general("gambler").kingdom },
      { { "tutor", "tribute" }, { "coast", "山" } }
    )
    assert(game:tags("ledger").compulsory and game:tags("tribute").lord and game:tags("second_wind").awakening)
    assert(game:tags("once_only").limited and not game:tags("ledger").lord and not game:tags("flourish").compulsory)
    assert(game:enclosing("turn").player == b and game:enclosing("damage") == nil)
  end,
})

probe.new("card_facts", {
  invoke = function(a)
    local ember, virtual = a.hand:find("ember"), game:card("snare")
    same({ ember.name, ember.family, ember.type, ember.category }, { "ember", "slash", "basic", "basic" })
    same({ ember.element, ember.suit, ember.color, ember.rank, ember.via }, { "fire", "heart", "red", 12 })
    same({ ember.parts, ember.zone, ember.holder }, { { ember }, "hand", a })
    same(
      { virtual.family, virtual.type, virtual.category, virtual.element },
      { "snare", "delayed_trick", "trick", "normal" }
    )
    same({ virtual.rank, virtual.parts, virtual.suit, virtual.color, virtual.zone, virtual.holder }, { 0, {} })
    same(game:card("mule").category, "equipment")

    for _, case in ipairs({
      { "slash", "ember spark" },
      { { "ember", "veto" }, "ember veto" },
      { { name = "spark" }, "spark" },
      { { name = { "slash", "pike" }, color = "black" }, "pike spark" },
      { { type = "basic" }, "ember spark" },
      { { type = "trick" }, "veto" },
      { { type = "delayed_trick" }, "snare" },
      { { type = "equipment" }, "mail mule pike pony" },
      { { type = "horse" }, "mule pony" },
      { { type = { "weapon", "defensive_horse" } }, "mule pike" },
      { { type = { "armor", "offensive_horse" } }, "mail pony" },
      { { element = "thunder" }, "spark" },
      { { name = "slash", element = { "fire", "normal" } }, "ember" },
      { { suit = "diamond" }, "veto" },
      { { suit = { "heart", "club" } }, "ember pike" },
      { { suit = "spade", rank = 1 }, "spark" },
      { { color = "red" }, "ember veto" },
      { { rank = { 1, 13 } }, "spark veto" },
      { { zone = "equipment" }, "mail" },
      { { converted = true }, "" },
    }) do
      same(names(a.cards:filter(case[1])), case[2])
    end
    assert(ember:is({ converted = false, zone = "cards" }) and not ember:is("spark"))
  end,
})

probe.new("converted", {
  card_used = function(me, use)
    local card = use.card
    same({ card.name, card.via, card.suit, card.rank, names(card.parts) }, { "ember", "flourish", "heart", 3, "peach" })
    same({ card.zone, card.holder }, { "processing" })
    assert(card:is({ via = "flourish", converted = true }) and not card:is({ via = "converted" }))
    card:add_mark("coins")
    assert(card.parts[1]:mark("coins") == 1 and me.hand_size == 0)
  end,
})

local probe = require("probe")
local same, sorted = probe.same, probe.sorted

probe.new("health", {
  invoke = function(a, b)
    local damage = a:deal_damage(b)
    same({ damage.source, damage.target, damage.amount, damage.element, damage.card }, { a, b, 1, "normal" })
    same({ damage.skill, damage.direct, b.hp, a:deal_damage(nil) }, { "health", false, 8 })
    same({ a:deal_damage(b, 2, { element = "fire" }).element, b.hp }, { "fire", 6 })
    same({ b:take_damage().amount, b.hp, b:take_damage(2, { element = "thunder" }).source }, { 1, 5 })
    same({ b.hp, b:recover(), b.hp, b:recover(20), b.hp, b:recover() }, { 3, true, 4, true, 9, false })
    same({ b:lose_hp(), b.hp, b:lose_hp(2), b.hp, b:set_hp(7), b.hp }, { true, 8, true, 6, true, 7 })
    same({ b:add_max_hp(1), b.max_hp, b.hp, b:add_max_hp(-5), b.max_hp, b.hp }, { true, 10, 7, true, 5, 5 })
    same({ b:add_shield(3), b:add_shield(-1), b.shield }, { true, true, 2 })
    a:deal_damage(b, 3)
    same({ b.shield, b.hp }, { 0, 4 })
  end,
})

probe.new("mortality", {
  invoke = function(a, b, c)
    same({ b:die(a), b.alive, b.dead, a.next, game.players, #game.all_players }, { true, false, true, c, { a, c }, 3 })
    same({ b:recover(), b:lose_hp(), b:turn_over(), b:add_mark("coins") }, { false, false, false, false })
    assert(a:deal_damage(b) == nil and b:judge() == nil and game:history("death")[1].killer == a)
    same({ b:revive(2), b.alive, b.hp }, { true, true, 2 })
    same({ c:bench(), c.alive, c.dead, a.others }, { true, false, false, { b } })
    same({ c:revive(), c.alive, c.hand_size }, { true, true, 1 })
  end,
})

probe.new("status", {
  invoke = function(a, b, c)
    same({ b:turn_over(), b.face_down, b:turn_over(), b.face_down }, { true, true, true, false })
    same({ b:set_chained(true), b.chained, b:set_chained(false), b.chained }, { true, true, true, false })
    assert(b:become({ general = "gambler" }))
    same({ b.general, sorted(b.skills), b.gender, b.kingdom }, { "gambler", "flourish wager", "male" })
    b:become({ kingdom = "coast", gender = "female", role = "guard" })
    c:become({ kingdom = false })
    same({ b.side, c.kingdom }, { "keep" })
    same({ b:set_slots("weapon", 2), b:slots("weapon"), b:can_receive("pike") }, { true, 2, true })
    same({ b:set_slots("armor", 0), b:can_receive("mail") }, { true, false })
    same({ b:swap_seats(c), a.next, b.seat, c.seat }, { true, c, 3, 2 })
  end,
})

local once_only = sgs.skill("once_only", { limited = true }):active({
  run = function(me)
    me:add_mark("coins")
  end,
})

probe.new("learning", {
  invoke = function(a, b)
    assert(b:gain_skill({ "stride", once_only }) and b:gain_skill("flourish", { lasts = "turn" }))
    assert(b:gain_skill("stride", { lasts = "turn" }) and b:lose_skill({ "stride", "flourish" }, { lasts = "turn" }))
    same(sorted(b.skills), "once_only stride")
    assert(b:lose_skill(once_only) and not b:has_skill(once_only))
    a:reset_limit(once_only)
  end,
})

probe.new("schedule", {
  invoke = function(a, b, c)
    same({ a:skip_phase("discard"), a:has_phase_ahead("discard"), a:skip_phase("draw") }, { true, false, false })
    same({ a:add_phase("draw"), b:add_phase("draw"), c:add_turn() }, { true, false, true })
    game:end_phase()
  end,
  phase_start = function(_, phase)
    same(phase.extra, phase.phase == "draw")
  end,
  after_turn = function(_, turn)
    same(turn.extra, false)
  end,
})

probe.new("extra_turn", {
  turn_start = function(_, turn)
    same(turn.extra, true)
  end,
})

probe.new("cut_short", {
  invoke = function()
    game:end_turn()
  end,
})

probe.new("conceding", {
  invoke = function(_, b, c)
    game:end_game(c and { b, c } or b)
  end,
})

probe.new("defecting", {
  invoke = function(_, b)
    b:become({ role = "guard" })
    game:check_victory()
  end,
})

local probe = require("probe")
local same = probe.same

probe.new("notes", {
  invoke = function(a, b)
    local values = { 1.5, "字", false, a, a.hand[1], game:enclosing("turn"), { 1, { b } }, { key = { 2 } } }
    for _, holder in ipairs({ b, game, a.hand[1], game:enclosing("phase") }) do
      same({ holder:mark("coins"), holder:add_mark("coins"), holder:add_mark("coins", 4) }, { 0, true, true })
      same({ holder:add_mark("coins", -2), holder:mark("coins") }, { true, 3 })
      same(
        { holder:set_mark("coins", 7, { about = a }), holder:mark("coins", a), holder:mark("coins") },
        { true, 7, 3 }
      )
      holder:set_mark("coins", 0, { about = a })
      same({ holder:mark("coins", a), holder:recall("kept") }, { 0 })
      for _, value in ipairs(values) do
        holder:remember("kept", value)
        same(holder:recall("kept"), value)
      end
      holder:remember("kept", "about b", { about = b })
      holder:remember("kept", nil)
      same({ holder:recall("kept", b), holder:recall("kept") }, { "about b" })
    end
    a.hand[1]:set_mark("coins", 0)
    a:remember("public", 1, { visible = true })
    a:remember("private", 1, { visible = b })
  end,
})

-- One mark, note, loan and arming for each lifetime. `holding` lists those that are left.
local LIFETIMES = { "use", "phase", "turn", "round", "next_turn", "skill", "game", "event" }
local lender = sgs.skill("lender")
local loans, armings = {}, {}
for _, word in ipairs(LIFETIMES) do
  loans[word] = sgs.skill("loan_" .. word):modify("hand_limit", 1)
  armings[word] = lender:effect("armed_" .. word):modify("hand_limit", 10)
end

local function holding(player)
  local held = sgs.list(LIFETIMES):filter(function(word)
    local has = player:mark("for_" .. word) == 1
    same(
      { player:recall(word) == 1, player:has_skill(loans[word]), player:has_skill(armings[word]) },
      { has, has, has }
    )
    return has
  end)
  same(player.hand_limit, player.hp + 11 * #held)
  return table.concat(held, " ")
end

lender:on("damage_dealt", {
  when = probe.staged,
  ask = false,
  run = function(_, damage)
    for _, word in ipairs(LIFETIMES) do
      local options = { lasts = word == "event" and damage or word }
      damage.target:add_mark("for_" .. word, 1, options)
      damage.target:remember(word, 1, options)
      damage.target:gain_skill(loans[word], options)
      damage.target:arm(armings[word], options)
    end
    same(holding(damage.target), "use phase turn round next_turn skill game event")
  end,
})

-- The lender sits in the second seat and hits the first.
local function left_at(expected)
  return function()
    same(holding(game.all_players[1]), expected)
  end
end

probe.new("lifetimes", {
  card_finished = left_at("use phase turn round next_turn skill game"),
  turn_end = left_at("turn round next_turn skill game"),
  after_turn = left_at("round next_turn skill game"),
  before_turn = left_at("next_turn skill game"),
  turn_start = left_at("skill game"),
  invoke = function(b, a)
    b:lose_skill(lender)
    same(holding(a), "game")
  end,
})

local arming = sgs.skill("arming")
local tip, brace = arming:effect("tip"), arming:effect("brace")

tip:on("hp_lost", {
  once = true,
  run = function(me)
    same({ tip.giver, tip.data.on }, { game.current, me })
    me:add_mark("coins", tip.data.coins)
  end,
})

brace:modify("attack_range", function()
  return brace.data
end)
brace:convert({ into = "peach", once = true })
brace:active({
  run = function(me)
    me:add_mark("coins", brace.data)
  end,
})

arming:active({
  when = probe.staged,
  run = function(a)
    local b = a.next
    assert(b:arm(tip, { data = { on = b, coins = 1 } }) and b:arm(tip, { data = { on = b, coins = 10 } }))
    b:lose_hp()
    b:lose_hp()
    same({ b:mark("coins"), b:has_skill(tip) }, { 11, false })
    b:arm(brace, { data = 1 })
    b:arm(brace, { data = 2 })
    same({ b.attack_range, b:disarm(brace), b.attack_range }, { 4, true, 1 })
    a:arm(brace, { data = 5 })
    a:lose_skill(arming)
  end,
})

probe.new("history", {
  invoke = function(a, b)
    a:deal_damage(b, 3, { element = "fire" })
    local function amounts(events)
      return events:map(function(event)
        return event.amount
      end)
    end
    same(amounts(game:history("damage_taken")), { 2, 3 })
    same(amounts(game:history("damage_taken", { within = "phase" })), { 3 })
    same(amounts(game:history("damage_taken", { within = "turn", phase = "start" })), { 2 })
    same(amounts(game:history("damage_taken", { within = "round" })), { 2, 3 })
    same(amounts(game:history("damage_taken", { within = "game" })), { 1, 2, 3 })
    same(amounts(b:history({ "damage_taken", "hp_lost" }, { phase = "play" })), { 3 })
    same(amounts(b:history("damage_taken", { element = "fire", skill = "history" })), { 3 })
    same({ #a:history("damage_taken"), #a:history("damage_taken", { whose = "other" }) }, { 0, 2 })
    same(#a:history("card_used", { card = "slash", within = "game" }), 1)
  end,
  phase_start = function(me, phase)
    if phase.phase == "start" then
      me:deal_damage(me.next, 2)
    end
  end,
})

probe.new("raising", {
  invoke = function(a, b)
    local event = game:raise("question", a, { asked = 1 })
    same({ event.name, event.player, event.data, event.stopped }, { "question", a, { answered = 2 }, true })
    same({ game:raise("unheard", b).stopped, game:raise("unheard", b).data }, { false })
  end,
  raised = function(_, event)
    event:set_data({ answered = event.data.asked + 1 })
    event:cancel()
  end,
})

-- What the reference promises about the less usual cases.
local probe = require("probe")
local same = probe.same

probe.new("note_edges", {
  invoke = function(a, b)
    local kept = { 1 }
    a:remember("kept", kept)
    kept[1] = 2
    same(a:recall("kept"), { 1 })
    same(b:deal_damage(a):recall("kept"), nil)
    b:add_mark("coins", 1, { lasts = "turn" })
    b:add_mark("coins", 2)
    b:add_mark("hungry", 1, { lasts = "next_turn" })
    same(b:mark("coins"), 3)
    a:die()
  end,
  taking_damage = function(_, damage)
    damage:remember("kept", 1)
  end,
})

probe.new("hp_edges", {
  invoke = function(a, b, c)
    b:add_max_hp(-4)
    same({ b.dead, #game:history("dying"), game:history("death")[1].killer }, { true, 0 })
    c:lose_hp(9)
    same({ c.dead, game:history("dying")[1].killer }, { true })
    c:revive()
    assert(c.alive and c.hp >= 1)
    same(c:deal_damage(a).source, nil)
  end,
  damage_calculating = function(_, damage)
    damage.source:die()
  end,
})

probe.new("drawn_game", {
  invoke = function()
    game:end_game({})
  end,
})

probe.new("late_verbs", {
  card_used = function(_, use)
    if use.card.name == "ember" then
      use:cancel()
    end
  end,
  card_finished = function(_, use)
    use:uncount()
  end,
})

probe.new("answer_aim", {
  card_used = function(me, use)
    same({ #use.aims, use.aims[1].user, use.aims[1].target }, { 1, me })
  end,
})

-- A skill may be named by its object wherever its id would do.
local workshop = sgs.skill("workshop", { limited = true })

workshop:convert({
  whose = "other",
  into = { type = "trick", name = { "fetter", "bout" } },
  discard = 1,
  prompt = "left",
  when = function(me, user)
    return user.hp < me.hp
  end,
})

sgs.skill("overseer"):on("card_used", {
  whose = "any",
  card = { via = workshop },
  skill = workshop,
  cost = { hp = 1 },
  prompt = "right",
  targets = 1,
  run = function(_, use, choice)
    assert(game:tags(workshop).limited and #use.card.parts == 0)
    choice.target:add_mark("coins")
  end,
})

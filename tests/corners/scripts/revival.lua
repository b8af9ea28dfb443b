sgs.skill("bring_back", { compulsory = true }):on("after_death", {
  whose = "other",
  priority = -1,
  run = function(_, death)
    death.player:revive(4)
  end,
})

-- Counts the timings that set it off.
sgs.skill("sensitive", { compulsory = true }):on({
  "damage_dealt",
  "damage_finished",
  "hp_lost",
  "card_finished",
  "phase_end",
  "turn_end",
}, {
  run = function(me)
    me:add_mark("reactions")
  end,
})

sgs.skill("backfire", { compulsory = true }):on("taking_damage", {
  run = function(_, damage)
    damage.source:die()
  end,
})

sgs.skill("faint", { compulsory = true }):on({ "taking_damage", "draw_count" }, {
  run = function(me)
    me:die()
  end,
})

sgs.skill("ambusher", { compulsory = true }):on("phase_start", {
  whose = "other",
  phase = "finish",
  run = function(me, phase)
    me:add_mark("ambushes")
    phase.player:die()
  end,
})

-- Dies in the middle of a handler that has lasting things of every kind.
local last_stand = sgs.skill("last_stand")

local boast = last_stand:effect("boast"):modify("hand_limit", 1)

local farewell = last_stand:effect("farewell")
farewell:active({
  run = function(me)
    local heir = me.next
    heir:remember("before", 1, { lasts = "turn" })
    heir:add_mark("orders", 1, { lasts = "phase" })
    heir:gain_skill("mashu", { lasts = "turn" })
    me:die()
    assert(heir:mark("orders") == 0 and not heir:has_skill("mashu"))
    assert(game.current == me and not me.in_turn and game.phase == nil)
    assert(not heir:add_mark("orders", 1, { lasts = "turn" }) and not heir:gain_skill("mashu", { lasts = "phase" }))
    assert(not heir:arm(boast, { lasts = "turn" }) and not heir:bench({ lasts = "turn" }))
    heir:remember("after", 2, { lasts = "turn" })
    heir:add_mark("legacy", heir:recall("before") + heir:recall("after") + farewell.data)
  end,
})

last_stand:on("phase_start", {
  phase = "play",
  silent = true,
  run = function(me)
    me:arm(farewell, { data = 4, lasts = "turn" })
  end,
})

sgs.skill("heir", { compulsory = true }):on("mark_changed", {
  name = "legacy",
  when = function(me)
    return me:recall("before") == nil and me:recall("after") == nil
  end,
  run = function(me)
    me:draw(1)
  end,
})

-- Features that meet each other.
local probe = require("probe")
require("effects")
local same, names = probe.same, probe.names

local function earn(me)
  me:add_mark("coins")
end

sgs.skill("last_word", { limited = true }):on("damage_taken", {
  ask = function(_, damage)
    return damage.source
  end,
  run = earn,
})

sgs.skill("toll"):active({ whose = "other", cost = { hp = 1 }, limit = "round", discard = 1, run = earn })
sgs.skill("ashes"):convert({ into = "ember", cards = { pile = "shelf" } })
sgs.skill("burning"):active({ discard = { pile = "shelf", from = "hand", count = 2 }, run = earn })
sgs.skill("unburden"):active({ discard = { from = "zones" }, run = earn })
sgs.skill("twins"):convert({ into = "slash", cards = 2 })
sgs.skill("forging"):convert({ into = "snare", cards = 1 })
sgs.skill("borrowed_trigger"):borrow("asking_source", { cost = { hp = 1 } }):borrow("stride")
sgs.skill("loud"):modify("skill_disabled", { whose = "other", skill = "stride" })

probe.new("mixed_parts", {
  card_used = function(_, use)
    same({ use.card.rank, use.card.suit, use.card.color }, { 5 })
  end,
})

probe.new("forged", {
  invoke = function(a, b, c)
    local snare = b.delayed[1]
    same({ snare.name, snare.type, c:place(snare), c.delayed[1].name }, { "snare", "delayed_trick", true, "snare" })
    a:take(c.delayed)
    same(names(a.hand), "jink")
  end,
})

local watching = sgs.skill("watching")
local watch = watching:effect("watch"):on({ "damage_taken", "hp_lost" }, {
  whose = "other",
  each = "point",
  ask = true,
  run = earn,
})

watching:active({
  limit = "turn",
  run = function(me)
    me:arm(watch, { lasts = "turn" })
    me.next:lose_hp(2)
  end,
})

probe.new("double_slots", {
  invoke = function(a)
    a:set_slots("weapon", 2)
    a:place(a.hand:find("pike"))
    same({ names(a.equipment), a.attack_range }, { "knife pike", 3 })
    a:set_slots("weapon", 0)
    same({ #a.equipment, a:place(a.hand:find("sling")), a:can_use(a.hand:find("sling")) }, { 0, false, false })
  end,
})

probe.new("absent", {
  invoke = function(a, b, c, d)
    same(a:distance_to(c), 2)
    b:bench({ lasts = "phase" })
    same({ a:distance_to(c), a:deal_damage(b), b:draw(), a:give(a.hand, b) }, { 1, nil, {}, false })
    d:die()
    same({ d:draw(), d:confirm(), d:choose_option({ "left" }), d:ask_discard(), d:use_card("slash", a) }, { {}, false })
    game:end_phase()
  end,
})

probe.new("unaffordable", {
  invoke = function(a, b)
    same({ a:ask_discard({ count = 2, optional = true }), #a.hand }, { nil, 1 })
    same({ a:choose_player({}), a:choose_option({}), a:choose({ targets = { among = {} } }) }, {})
    same({ a:give(b.hand, a), names(b.hand) }, { false, "peach" })
    same({ a:draw(0), a:deal_damage(b, 0), b.hp }, { {}, nil, 4 })
  end,
})

probe.new("reduced", {
  taking_damage = function(_, damage)
    damage:add(-5)
  end,
  damage_finished = function()
    same(#game:history("damage_taken"), 0)
  end,
})

probe.new("low_rank", {
  invoke = function(a, b)
    same(a:pindian(b).winner, nil)
  end,
  pindian_shown = function(me, pindian)
    pindian:add_rank(me, -20)
  end,
})

probe.new("retrial", {
  invoke = function(a)
    same({ a:judge().suit, #a:history("card_responded") }, { "heart", 1 })
  end,
  judging = function(me, judgement)
    judgement:replace(me.hand[1])
  end,
})

probe.new("two_turns", {
  invoke = function(_, b, c)
    b:add_turn()
    c:add_turn()
  end,
})

probe.new("blocked_draw", {
  invoke = function(a)
    same(#a:draw(1), 3)
  end,
  drawing = function(_, draw)
    draw:add(2)
  end,
})

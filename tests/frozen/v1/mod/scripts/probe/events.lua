-- The members of events other than uses and moves.
local probe = require("probe")
local same = probe.same

probe.new("dealing", {
  initial_cards = function(_, draw)
    same(draw.amount, 4)
    draw:set(1)
  end,
  draw_count = function(_, draw)
    same(draw.amount, 2)
    draw:add(1)
  end,
  draw_done = function(me, draw)
    same({ draw.amount, me.hand_size }, { 3, 4 })
  end,
})

probe.new("no_drawing", {
  drawing = function(_, draw)
    draw:prevent()
  end,
})

probe.new("no_turn", {
  before_turn = function(_, turn)
    turn:skip()
    assert(turn.stopped)
  end,
})

probe.new("other_phases", {
  phase_changing = function(_, phase)
    if phase.phase == "start" then
      phase:replace("draw")
    elseif phase.phase == "judge" then
      phase:skip()
    end
  end,
})

probe.new("damage_changed", {
  damage_calculating = function(me, damage)
    same({ damage.source, damage.target, damage.player, damage.card.name }, { game.current, me, me, "ember" })
    same(
      { damage.amount, damage.element, damage.direct, damage.chain, damage.transferred },
      { 1, "fire", true, false, false }
    )
    same({ damage:enclosing("use").card.name, damage:enclosing("aim").target }, { "ember", me })
    damage:set(3)
    damage:set_element("thunder")
    damage:set_source(me.next)
  end,
  taking_damage = function(_, damage)
    damage:add(-1)
  end,
  damage_taken = function(me, damage)
    same({ damage.amount, damage.source, damage.distance, damage.source_kingdom }, { 2, me.next, 1, "coast" })
    assert(not pcall(damage.prevent, damage))
  end,
})

probe.new("damage_chained", {
  taking_damage = function(_, damage)
    same({ damage.chain, damage.direct, damage.amount, damage.element }, { true, false, 2, "thunder" })
    damage:set_source(nil)
  end,
  damage_taken = function(_, damage)
    same({ damage.source, damage.distance, damage.source_kingdom }, {})
  end,
})

probe.new("damage_passed_on", {
  taking_damage = function(me, damage)
    local passed = damage:transfer(me.next)
    same({ passed.target, passed.source, passed.transferred, passed.direct }, { me.next, game.current, true, false })
  end,
  damage_finished = function(_, damage)
    assert(damage.stopped)
  end,
})

probe.new("damage_prevented", {
  invoke = function(a, b)
    same(a:deal_damage(b), nil)
  end,
  dealing_damage = function(_, damage)
    damage:prevent()
  end,
})

local function adjust(_, event)
  if event.amount == 1 then
    event:add(1)
  elseif event.amount == 2 then
    event:set(3)
  else
    event:prevent()
  end
end

probe.new("amounts", {
  invoke = function(a)
    same({ a:lose_hp(1), a.hp, a:lose_hp(2), a.hp, a:lose_hp(3), a.hp }, { true, 7, true, 4, false, 4 })
    same({ a:recover(3), a.hp, a:recover(2), a.hp, a:recover(1), a.hp }, { false, 4, true, 7, true, 9 })
  end,
  losing_hp = adjust,
  recovering = adjust,
})

probe.new("recovery", {
  recovered = function(_, recovery)
    same({ recovery.amount, recovery.source, recovery.card.name }, { 1, game.current, "salve" })
  end,
})

probe.new("hp_reasons", {
  invoke = function(a)
    a:take_damage(2)
    a:lose_hp()
    a:recover()
    a:set_hp(3)
    local changes = a:history("hp_changed"):map(function(change)
      return { change.reason, change.amount }
    end)
    same(changes, { { "damage", -2 }, { "loss", -1 }, { "recovery", 1 }, { "set", 1 } })
    same(#a:history("hp_changed", { reason = { "loss", "set" } }), 2)
  end,
})

probe.new("undying", {
  invoke = function(a)
    a:deal_damage(a, 6)
    same({ a.hp, a.true_hp, #game:history("dying") }, { 0, -2, 0 })
    a:start_dying()
    same({ a.alive, a.dying, #game:history("dying") }, { true, false, 1 })
  end,
  hp_changed = function(_, change)
    change:avert_dying()
  end,
  rescue_ended = function(_, dying)
    dying:avert_death()
  end,
})

probe.new("last_moments", {
  dying = function(me, dying)
    same({ dying.killer, game.dying, me.dying }, { game.current, me, true })
  end,
  rescue_asked = function(me, rescue)
    same({ rescue.rescuer, rescue.player }, { me, me })
  end,
  death = function(me, death)
    same({ death.killer, me.dead, me.hand_size }, { game.current, true, 1 })
    death.killer:add_mark("coins", me:mark("passed"))
  end,
})

probe.new("changes", {
  invoke = function(_, b)
    local function last(timing)
      local changes = b:history(timing)
      return changes[#changes]
    end
    b:add_mark("coins", 3)
    b:add_mark("coins", -1)
    same({ last("mark_changed").name, last("mark_changed").amount }, { "coins", -1 })
    b:add_max_hp(-2)
    b:discard(b.equipment)
    same({ last("max_hp_changed").amount, last("unequipped").card.name }, { -2, "knife" })
    for attribute, value in pairs({ general = "gambler", kingdom = "coast", gender = "female", role = "guard" }) do
      b:become({ [attribute] = value })
      same(last("attribute_changed").name, attribute)
    end
    b:gain_skill("stride")
    b:choose_option({ "left", "right" })
    same({ last("skill_gained").skill, last("choice_made").name }, { "stride", "right" })
  end,
})

probe.new("skill_event", {
  skill_used = function(me, used)
    same({ used.skill, used.player, used.user, used.targets }, { "courier", me, me.next, { me.next } })
  end,
})

sgs.skill("courier"):active({
  whose = "any",
  limit = "turn",
  targets = 1,
  when = function(me, user)
    return user.hp >= me.hp
  end,
  run = function(me, choice)
    choice.player:add_mark("coins", me.seat)
  end,
})

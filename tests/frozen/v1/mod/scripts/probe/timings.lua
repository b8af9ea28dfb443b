-- Every timing: its kind of event, whose it is, the members that all events share, and the order within each flow.
local probe = require("probe")
local same = probe.same

local KINDS = {
  moment = { "generals_revealed", "game_start", "round_start", "round_end", "play_asked", "reshuffled" },
  turn = { "before_turn", "turn_start", "turn_end", "after_turn" },
  phase = { "phase_changing", "phase_skipped", "phase_start", "phase_end" },
  draw = { "initial_cards", "draw_count", "draw_done", "drawing" },
  need = { "card_needed" },
  use = { "card_declared", "card_used", "card_finished" },
  aim = {
    "specifying_target",
    "becoming_target",
    "target_specified",
    "became_target",
    "card_effecting",
    "card_offset",
    "card_effected",
  },
  response = { "card_responded" },
  damage = {
    "damage_calculating",
    "dealing_damage",
    "taking_damage",
    "damage_dealt",
    "damage_taken",
    "damage_finished",
  },
  hp_loss = { "losing_hp", "hp_lost" },
  recovery = { "recovering", "recovered" },
  hp_change = { "hp_changing", "hp_changed" },
  dying = { "dying", "rescue_ended" },
  rescue = { "rescue_asked" },
  death = { "victory_check", "death", "after_death" },
  judgement = { "judge_start", "judging", "judged" },
  pindian = { "pindian_start", "pindian_shown", "pindian_done" },
  move = { "cards_moving", "cards_moved" },
  change = {
    "max_hp_changed",
    "unequipped",
    "turned_over",
    "chain_changed",
    "attribute_changed",
    "mark_changed",
    "skill_gained",
    "skill_lost",
    "choice_made",
  },
  skill = { "skill_used" },
  custom = { "raised" },
}

local function check_shared_members(event, kind, timing)
  same({ event.kind, event.stopped }, { kind, timing == "phase_skipped" })
  same(event.player == nil, kind == "use" or kind == "move" or kind == "moment" and timing ~= "play_asked")
  assert(kind == "phase" or event.phase == game.phase)
  assert(event.skill == nil or game:tags(event.skill))
  local parent = event.parent
  same(event:enclosing(parent and parent.kind or "turn"), parent)
  event:set_mark("coins", 2)
  event:add_mark("coins")
  event:remember("timing", timing)
  same({ event:mark("coins"), event:recall("timing") }, { 3, timing })
end

-- `witness` notes each of its owner's own events, and anyone's death, as TIMING:ID. The id is left out at a moment of
-- the whole game, when it is nobody's turn and so no order is promised.
local witness = sgs.skill("witness")
for kind, timings in pairs(KINDS) do
  for _, timing in ipairs(timings) do
    witness:on(timing, {
      when = probe.staged,
      silent = true,
      whose = kind == "death" and "any" or "own",
      card = kind == "need" and { "jink", "peach" } or nil,
      run = function(me, event)
        check_shared_members(event, kind, timing)
        local id = kind == "moment" and not event.player and "" or ("abc"):sub(me.seat, me.seat)
        game:remember("heard", sgs.list(game:recall("heard")):with(timing .. ":" .. id))
      end,
    })
  end
end

--- Checks what was heard since the last call, of the timings that `expected` names.
local function heard(expected)
  expected = " " .. expected:gsub("%s+", " ")
  local found = sgs.list(game:recall("heard")):filter(function(entry)
    return expected:find(" " .. entry:match(".*:"), 1, true)
  end)
  same(" " .. table.concat(found, " "), expected)
  game:remember("heard", nil)
end

probe.new("order_of_turns", {
  invoke = function()
    heard(
      [[generals_revealed: generals_revealed: initial_cards:a initial_cards:b game_start: game_start:
      round_start: round_start: before_turn:a turn_start:a draw_count:a draw_done:a play_asked:a turn_end:a after_turn:a
      before_turn:b turn_start:b draw_count:b draw_done:b play_asked:b turn_end:b after_turn:b
      round_end: round_end: round_start: round_start: before_turn:a turn_start:a draw_count:a draw_done:a play_asked:a]]
    )
  end,
})

probe.new("order_of_phases", {
  phase_end = function(me, phase)
    if phase.phase == "start" then
      me:skip_phase("draw")
    end
  end,
  invoke = function()
    heard([[phase_changing:a phase_start:a phase_end:a phase_changing:a phase_start:a phase_end:a
      phase_skipped:a phase_changing:a phase_start:a]])
  end,
})

probe.new("order_of_cards", {
  invoke = function(a, b)
    a:use_card("slash", b)
    heard([[card_declared:a card_used:a specifying_target:a becoming_target:b target_specified:a became_target:b
      card_effecting:b damage_calculating:b dealing_damage:a taking_damage:b hp_changing:b hp_changed:b
      damage_dealt:a damage_taken:b damage_finished:b card_effected:b card_finished:a]])
    a:use_card("slash", b)
    heard("card_used:a card_needed:b card_used:b card_finished:b card_offset:a card_finished:a")
    b:ask_response("peach")
    heard("card_needed:b card_responded:b")
  end,
})

probe.new("order_of_hp", {
  invoke = function(a, b, c)
    b:lose_hp()
    b:recover()
    b:add_max_hp(1)
    heard([[losing_hp:b hp_changing:b hp_changed:b hp_lost:b recovering:b hp_changing:b hp_changed:b recovered:b
      max_hp_changed:b]])
    a:deal_damage(b, 4)
    heard([[hp_changed:b dying:b rescue_asked:a rescue_asked:b rescue_ended:b victory_check:a victory_check:b
      death:a death:b after_death:a after_death:b damage_dealt:a]])
    assert(b.dead and c.alive)
  end,
})

probe.new("order_of_the_rest", {
  invoke = function(a, b)
    b:draw()
    heard("drawing:b reshuffled: reshuffled: cards_moving:b cards_moved:b")
    a:take(b.equipment)
    heard("cards_moving:a cards_moving:b cards_moved:a cards_moved:b")
    b:place(a.hand[1])
    b:give(b.equipment, a)
    b:judge()
    a:pindian(b)
    heard(
      [[unequipped:b judge_start:b judging:b judged:b pindian_start:a pindian_start:b pindian_shown:a pindian_shown:b
      pindian_done:a pindian_done:b]]
    )
    b:turn_over()
    b:set_chained(true)
    b:become({ gender = "female" })
    b:add_mark("coins")
    b:gain_skill("stride")
    b:lose_skill("stride")
    b:choose_option({ "left", "right" })
    game:raise("anything", b)
    heard([[turned_over:b chain_changed:b attribute_changed:b mark_changed:b skill_gained:b skill_lost:b choice_made:b
      raised:b]])
  end,
  skill_used = function()
    assert(#game:history("skill_used") == 1)
  end,
})

-- These skills leave every kind of state lying about, for a saved game to hold, and read it back in later turns.

sgs.skill("stride", { compulsory = true }):modify("distance_to_others", -1)

-- Remembered values of each type, and marks about another player and on the game.
local ledger = sgs.skill("ledger", { compulsory = true })

ledger:on("damage_taken", {
  run = function(me, damage)
    local card = damage.card and damage.card.parts[1]
    me:remember("blow", damage)
    me:remember("foe", damage.source, { visible = true })
    me:remember("element", damage.element, { visible = me })
    me:remember("half", damage.amount / 2)
    me:remember("card", card)
    me:remember("played", damage.card)
    me:remember("entry", { amount = damage.amount, card = card, open = true, seen = { by = me.others, text = "记" } })
    game:remember("rounds", sgs.list(game:recall("rounds")):without(game.round):with(game.round))
    game:add_mark("blows")
    if damage.source then
      me:add_mark("grudge", damage.amount, { about = damage.source })
    end
  end,
})

ledger:on("turn_start", {
  when = function(me)
    return me:recall("blow") ~= nil
  end,
  run = function(me)
    local blow, entry, foe, played = me:recall("blow"), me:recall("entry"), me:recall("foe"), me:recall("played")
    assert(blow.target == me and blow.element == me:recall("element"))
    assert(blow.amount == entry.amount and blow.amount == 2 * me:recall("half"))
    assert(entry.card == me:recall("card") and entry.card == (played and played.parts[1]))
    assert(entry.open == true and entry.seen.text == "记" and not sgs.list(entry.seen.by):contains(me))
    assert(game:mark("blows") >= #game:recall("rounds"))
    if foe and me:mark("grudge", foe) > 0 then
      me:draw(ledger.params.cards)
    end
  end,
})

-- Piles face up and down, created cards, and marks and notes on cards.
local depot = sgs.skill("depot")

depot:on("draw_done", {
  ask = false,
  when = function(me)
    return #me:pile("stores") < 2
  end,
  run = function(me)
    local card = game:create_card("spark", "club", 4, { player = me, pile = "stores" })
    card:add_mark("stamp")
    card:remember("maker", me)
  end,
})

depot:on("phase_start", {
  phase = "finish",
  ask = false,
  when = function(me)
    return #me:pile("cache") < 2
  end,
  run = function(me)
    me:add_to_pile("cache", game:peek(1), { face_down = true, visible = me })
  end,
})

depot:modify("pile_as_hand", "stores")

depot:active({
  prompt = "restock",
  cards = { pile = "cache", count = 2 },
  run = function(me, choice)
    me:take(choice.cards)
  end,
})

-- Lent skills, marks and armed effects, with every lifetime.
local tutor = sgs.skill("tutor", { compulsory = true })
local pledge = tutor:effect("pledge")

pledge:on("phase_start", {
  phase = "finish",
  once = true,
  run = function(me)
    assert(pledge.data.pupil == me and pledge.giver ~= me)
    me:draw(pledge.data.cards)
  end,
})

tutor:on("phase_start", {
  phase = "play",
  when = function(me)
    return #me.others > 0
  end,
  run = function(me, phase)
    local pupil = me.next
    for _, lasts in ipairs({ "phase", "turn", "round", "next_turn", "skill", "game", phase }) do
      pupil:add_mark("lessons", 1, { lasts = lasts })
    end
    pupil:gain_skill("stride", { lasts = "next_turn" })
    me:gain_skill("stride", { lasts = "turn" })
    me:gain_skill("flourish", { lasts = "skill" })
    pupil:arm(pledge, { lasts = "next_turn", data = { pupil = pupil, cards = 1 } })
  end,
})

tutor:on("card_used", {
  silent = true,
  run = function(me)
    me:add_mark("lecturing", 1, { lasts = "use" })
  end,
})

sgs.skill("tribute", { lord = true }):active({
  whose = "other",
  limit = "round",
  cards = { from = "hand" },
  run = function(me, choice)
    choice.player:give(choice.card, me)
  end,
})

-- Shield, slots, chains and turning over.
sgs.skill("坚守", { compulsory = true }):on("phase_start", {
  phase = "finish",
  run = function(me)
    me:set_slots("weapon", 2)
    me:set_slots("offensive_horse", 0)
    me:set_chained(true)
    if me.shield == 0 then
      me:add_shield(1)
      me:turn_over()
    end
  end,
})

-- The bench, extra turns and phases, and uses that count for the whole game.
sgs.skill("seclude", { compulsory = true }):on("damage_finished", {
  my_turn = false,
  limit = { count = 2, per = "game" },
  run = function(me)
    me:bench({ lasts = "round" })
  end,
})

sgs.skill("second_wind", { awakening = true }):on("phase_start", {
  phase = "play",
  when = function(me)
    return me.wounded
  end,
  run = function(me)
    me:add_phase("draw")
    me:add_turn()
    me:gain_skill("stride")
  end,
})

-- Pindian, custom events and a conversion.
local wager = sgs.skill("wager", { compulsory = true })

wager:on("phase_start", {
  phase = "play",
  when = function(me)
    return me:can_pindian(me.next)
  end,
  run = function(me)
    local pindian = me:pindian(me.next)
    if pindian and pindian.winner then
      game:remember("last_wager", game:raise("wager_won", pindian.winner, { stake = 1, pindian = pindian }))
    end
  end,
})

wager:on("raised", {
  name = "wager_won",
  whose = "any",
  run = function(_, won)
    local last = game:recall("last_wager")
    won.player:add_mark("winnings", won.data.stake + (last and last.player == won.player and 1 or 0))
  end,
})

sgs.skill("flourish"):convert({ into = "ember", cards = { color = "red" } })

-- The keys of triggers, active skills and conversions. These skills only count, so they work in any game.
local probe = require("probe")
local same = probe.same

local function counting(mark)
  return function(me)
    me:add_mark(mark)
  end
end

local function adding(skill, timing, mark, spec)
  spec.silent, spec.run = true, counting(mark)
  skill:on(timing, spec)
end

local filters = sgs.skill("filters")
adding(filters, "damage_taken", "own", { whose = "own" })
adding(filters, "damage_taken", "other", { whose = "other" })
adding(filters, { "damage_taken", "recovered" }, "any", { whose = "any" })
adding(filters, "damage_taken", "elemental", { whose = "any", element = { "fire", "thunder" } })
adding(filters, "damage_taken", "indirect", { whose = "any", direct = false })
adding(filters, "damage_taken", "by_skill", { whose = "any", skill = "bleed" })
adding(filters, "damage_taken", "points", { each = "point" })
adding(filters, "card_used", "red", { card = { color = "red" } })
adding(filters, "card_used", "in_turn", { my_turn = true, phase = "play" })
adding(filters, "card_used", "out_of_turn", { my_turn = false })
adding(filters, "phase_start", "late", { phase = { "discard", "finish" } })
adding(filters, "mark_changed", "named", { name = "points" })

local move_filters = sgs.skill("move_filters")
adding(move_filters, "cards_moved", "lost", { lost = true })
adding(move_filters, "cards_moved", "lost_hand", { lost = "hand" })
adding(move_filters, "cards_moved", "gained", { gained = true })
adding(move_filters, "cards_moved", "equipped", { gained = "equipment" })
adding(move_filters, "cards_moved", "discarded", { discarded = true })
adding(move_filters, "cards_moved", "discarded_equipment", { discarded = { "equipment" } })
adding(move_filters, "cards_moved", "buried", { whose = "any", entering = "discard_pile" })
adding(move_filters, "cards_moved", "drawn", { reason = "draw" })
adding(move_filters, "cards_moved", "pike", { card = "pike" })

sgs.skill("bleed"):active({
  limit = "phase",
  run = function(me)
    me:take_damage(2)
  end,
})

-- Each digit of the `order` mark is a trigger, in the order in which they ran.
local function digit(number, spec)
  spec.whose, spec.limit = "any", "game"
  spec.run = function()
    local first = game.all_players[1]
    first:set_mark("order", first:mark("order") % 1000 * 10 + number)
  end
  return spec
end

sgs.skill("first", { compulsory = true }):on("damage_taken", digit(1, { priority = 1 }))
sgs.skill("second", { compulsory = true }):on("damage_taken", digit(2, {}))
sgs.skill("third", { compulsory = true }):on("damage_taken", digit(3, {}))
sgs.skill("fourth", { compulsory = true }):on("damage_taken", digit(4, { priority = -1 }))

sgs.skill("asking", { compulsory = true }):on("damage_taken", {
  ask = true,
  each = function(_, damage)
    return damage.amount + 2
  end,
  run = counting("coins"),
})

sgs.skill("asking_source"):on("damage_taken", {
  ask = function(_, damage)
    return damage.source
  end,
  run = counting("coins"),
})

sgs.skill("in_place"):on("phase_start", { phase = "draw", instead = true, run = counting("coins") })

-- The event reaches `where` and `valid`, and the choice reaches `run`.
sgs.skill("riposte"):on("damage_taken", {
  discard = {
    where = function(_, card, _, damage)
      return damage.card ~= nil and card.color == damage.card.color
    end,
  },
  targets = {
    where = function(_, target, _, damage)
      return target ~= damage.source
    end,
  },
  valid = function(me, choice, damage)
    return choice.target ~= me and damage.target == me
  end,
  run = function(_, _, choice)
    choice.target:add_mark("coins", choice.card.rank)
  end,
})

for _, window in ipairs({ "phase", "turn", "round", "game" }) do
  sgs.skill("per_" .. window):on("phase_start", {
    whose = "any",
    ask = false,
    limit = window,
    run = counting(window),
  })
end

local costly = sgs.skill("costly")
costly:active({ prompt = "left", cost = { hp = 1 }, limit = { count = 2, per = "turn" }, run = counting("left") })
costly:active({ prompt = "right", cost = { mark = "coins", count = 2 }, run = counting("right") })

sgs.skill("borrower"):borrow(costly):borrow("flourish", { cost = { mark = "coins" } })

local function hp(me)
  return me.hp
end

for id, selection in pairs({
  two_cards = { cards = 2 },
  hp_cards = { cards = { count = hp, from = "hand" } },
  up_to_hp = { cards = { max = hp } },
  two_or_more = { cards = { min = 2, type = "basic" } },
  same_suit = { cards = { count = 2, same = "suit" } },
  same_color = { cards = { count = 2, same = "color" } },
  same_rank = { cards = { count = 2, same = "rank" } },
  other_name = { cards = { count = 2, different = "name" } },
  other_type = { cards = { count = 2, different = "type" } },
  rising = {
    cards = {
      count = 2,
      where = function(_, card, choice)
        return #choice.cards == 0 or card.rank > choice.card.rank
      end,
    },
  },
  two_players = { targets = 2 },
  one_each = { cards = { min = 1 }, targets = { per_card = true, others = true } },
  adjacent = { targets = { range = 1, others = true } },
  in_reach = { discard = 1, targets = { range = "attack" } },
  unhurt_woman = { targets = { wounded = false, gender = "female" } },
  equipped = { targets = { holding = "equipment", min = 0, max = 1 } },
}) do
  selection.limit = "phase"
  selection.run = function(me, choice)
    me:add_mark("cards", #choice.cards)
    me:add_mark("targets", #choice.targets)
  end
  sgs.skill(id):active(selection)
end

sgs.skill("conjure"):convert({
  into = { "peach", "jink" },
  my_turn = true,
  phase = "play",
  limit = "turn",
  run = counting("coins"),
})

sgs.skill("bluff"):convert({ into = { name = "fetter" }, cards = 1, face_down = true })

probe.new("faceless", {
  card_declared = function(_, use)
    same({ #use.card.parts, use.card.rank, use.card.suit, use.card.color }, { 1, 0 })
  end,
})

sgs.skill("born_with_knife"):modify("default_equipment", "knife")

sgs.skill("farewell", { compulsory = true }):on("skill_lost", { skill = "farewell", run = counting("coins") })

probe.new("forgetting", {
  invoke = function(a)
    a:lose_skill("farewell")
  end,
})

local qixing = sgs.skill("qixing")

qixing:on("initial_cards", {
  ask = false,
  run = function(_, deal)
    deal:add(7)
  end,
})

-- The priority finishes the deal before other skills look at the hand.
qixing:on("game_start", {
  priority = 1,
  ask = false,
  prompt = "set_stars_aside",
  cards = { count = 7, from = "hand" },
  run = function(me, _, choice)
    me:add_to_pile("star", choice.cards, { face_down = true })
  end,
})

--- Stars may be selected along with the hand cards; this many are left to pick afterwards.
---@param choice Choice
---@return integer
local function stars_missing(choice)
  return #choice.cards:filter({ zone = "hand" }) - #choice.cards:filter({ zone = "pile" })
end

qixing:on("phase_end", {
  phase = "draw",
  prompt = "swap_stars",
  cards = { min = 1, from = "hand", pile = "star" },
  when = function(me)
    return me.hand_size > 0 and #me:pile("star") > 0
  end,
  valid = function(me, choice)
    return stars_missing(choice) >= 0 and stars_missing(choice) <= #me:pile("star")
  end,
  run = function(me, _, choice)
    local more = me:choose_cards({ count = stars_missing(choice), from = me:pile("star"):without(choice.cards) })
    game:move_together({
      { cards = choice.cards:filter({ zone = "hand" }), to = { player = me, pile = "star" } },
      { cards = choice.cards:filter({ zone = "pile" }):with(more), to = me },
    }, { reason = "swap", face_down = true })
  end,
})

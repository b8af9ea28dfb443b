sgs.skill("warlike", { compulsory = true }):on("card_used", {
  card = { type = "trick", damaging = true },
  run = function(me)
    me:draw(1)
  end,
})

sgs.skill("wordplay", { compulsory = true }):on("card_used", {
  when = function(me, use)
    -- The history already has the event that is being heard.
    return me:history("card_used")[1] == use
  end,
  run = function(me, use)
    me:draw(use.card.name_length)
  end,
})

local MOST_CARDS = 2

sgs.skill("poise", { compulsory = true }):on("phase_end", {
  phase = "play",
  run = function(me)
    me:draw(math.min(me:uses_left("slash"), MOST_CARDS))
  end,
})

local undertow = sgs.skill("undertow"):modify("draws_from_bottom")

undertow:active({
  limit = "phase",
  targets = { others = true },
  run = function(_, choice)
    choice.target:draw_from_bottom(1)
  end,
})

local glean = sgs.skill("glean")

glean:on("cards_moved", {
  gained = "hand",
  ask = false,
  when = function(me, move)
    local salvaged = move:leaving("discard_pile")
    return move:gained(me, "hand"):any(function(card)
      return salvaged:contains(card)
    end)
  end,
  run = function(me)
    me:draw(1)
  end,
})

glean:active({
  limit = "phase",
  when = function()
    return #game.discard_pile > 0
  end,
  run = function(me)
    local discarded = game.discard_pile
    me:take(discarded[#discarded])
  end,
})

local tireless = sgs.skill("tireless")

tireless:active({
  limit = "phase",
  run = function(me)
    me:draw(1)
  end,
})

tireless:modify("skill_limit", {
  skill = tireless,
  value = function(me)
    -- The `limit` allows one use already.
    return me.lost_hp - 1
  end,
})

sgs.skill("disarming"):active({
  run = function(me)
    me:discard(me.hand:filter(function(card)
      return card.damaging
    end))
    me:become({ gender = "none" })
  end,
})

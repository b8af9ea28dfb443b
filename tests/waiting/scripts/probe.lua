sgs.skill("flinch", { compulsory = true }):on("taking_damage", {
  run = function(me)
    me:add_mark("flinch")
  end,
})

sgs.skill("hunch"):on("hp_lost", {
  when = function(me)
    return me.hand:any({ suit = "heart" })
  end,
  run = function(me)
    me:draw()
  end,
})

sgs.skill("omen"):on("cards_moved", {
  gained = "hand",
  card = { suit = "heart" },
  run = function(me)
    me:draw()
  end,
})

local function survivors()
  if #game.players < #game.all_players then
    return game.players
  end
end

-- Nobody else holds a card, so the shuffle changes nothing.
local function deal_nothing(_, deal)
  deal:set(0)
end

local probe = sgs.mode("probe", { winners = survivors })
probe:on("initial_cards", { run = deal_nothing })

local function deal_secret_hand(holder)
  local cards = game.draw_pile:filter({ suit = probe.params.can_answer and "heart" or "spade" })
  holder:take({ cards[1], cards[2], cards[3], cards[4] })
end

probe:on("round_start", {
  run = function()
    local asker = game.all_players[1]
    local holder = game.all_players[2]
    holder:add_max_hp(6)
    holder:set_hp(10)
    holder:gain_skill({ "omen", "hunch" })
    deal_secret_hand(holder)

    asker:use_card("slash", holder)
    asker:use_card("duel", holder)
    holder:choose_cards({ suit = "heart", optional = true })
    holder:lose_hp()

    holder:gain_skill("wusheng")
    holder:ask_response("slash")

    holder:gain_skill("tianxiang")
    asker:deal_damage(holder)
    holder:gain_skill("flinch")
    asker:deal_damage(holder)

    holder:lose_hp(holder.hp)
  end,
})

local masks
masks = sgs.mode("masks", {
  winners = survivors,
  opening = function()
    for _, player in ipairs(game.all_players) do
      if player.seat ~= 2 then
        player:set_generals("soldier")
      elseif masks.params.can_answer then
        player:set_generals("guo_jia", "zhao_yun", { hidden = true })
      else
        player:set_generals("plain", "dull", { hidden = true })
      end
      player:set_starting_hp(4)
    end
  end,
})
masks:on("initial_cards", { run = deal_nothing })

masks:on("round_start", {
  run = function()
    local asker = game.all_players[1]
    local holder = game.all_players[2]
    holder:take(game.draw_pile:find("slash"))
    holder:ask_response("jink")
    asker:deal_damage(holder, 2)
    holder:lose_hp(holder.hp)
  end,
})

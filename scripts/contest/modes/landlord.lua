local sides = require("sides")

local BIDS = { "bid_1", "bid_2", "bid_3" }
local STAKES = { bid_1 = 1, bid_2 = 2, bid_3 = 3 }

--- Has a player bid more than the stake. Returns the bid, or nil if they pass.
---@param player Player
---@param may_pass boolean
---@return integer?
local function ask_bid(player, may_pass)
  local options = {}
  for amount = game:mark("stake") + 1, #BIDS do
    table.insert(options, BIDS[amount])
  end
  if may_pass then
    table.insert(options, "pass")
  end
  local choice = player:choose_option(options, { default = may_pass and "pass" or nil, prompt = "bid" })
  return STAKES[choice]
end

--- Each player speaks once. Returns the highest bidder.
---@param first Player
---@return Player
local function hold_bidding(first)
  local highest = first
  for position, player in ipairs({ first, first.next, first.previous }) do
    local bid = ask_bid(player, position < 3 or game:mark("stake") > 0)
    if bid then
      highest = player
      game:set_mark("stake", bid)
    end
    if bid == #BIDS then
      break
    end
  end
  return highest
end

local mode = sgs.mode("landlord", {
  opening = function()
    game:deal_generals("offer", 3, { players = game.players })
    local landlord = game:random(game.players)
    if game:option("bidding") then
      landlord = hold_bidding(landlord)
    end
    for _, player in ipairs(game.players) do
      player:become({ role = player == landlord and "landlord" or "farmer" })
    end
    game:deal_generals("offer", 2, { players = landlord })
    game:pick_generals(game.players, { from = "offer" })
  end,
  winners = sides.last_standing,
  score = function(player, has_won)
    local share = player.role == "landlord" and 2 or 1
    return game:mark("stake") * (has_won and share or -share)
  end,
})

-- A table that has had no opening, such as a scenario's, may lack a landlord and a stake.
mode:on("table_set", {
  silent = true,
  run = function()
    local landlord = game.all_players:find({ role = "landlord" }) or game.all_players[1]
    landlord:become({ role = "landlord" })
    landlord:gain_skill({ "feiyang", "bahu" }, { lasts = "role" })
    landlord:go_first()
    game:set_mark("stake", math.max(game:mark("stake"), 1))
  end,
})

-- The priority puts the bonus ahead of skills that look at hp.
mode:on("generals_revealed", {
  priority = 1,
  silent = true,
  run = function()
    for _, landlord in ipairs(game.players:filter({ role = "landlord" })) do
      landlord:add_max_hp(1)
      landlord:set_hp(landlord.hp + 1)
    end
  end,
})

-- Any other death has ended the game, so this is the first farmer's.
mode:on("after_death", {
  silent = true,
  run = function()
    for _, farmer in ipairs(game.players:filter({ role = "farmer" })) do
      local options = farmer.wounded and { "draw", "recover" } or { "draw" }
      local choice = farmer:choose_option(options, { optional = true, prompt = "farmers_legacy" })
      if choice == "draw" then
        farmer:draw(2)
      elseif choice == "recover" then
        farmer:recover(1)
      end
    end
  end,
})

sgs.option("shared_hands"):modify("hand_shared", sides.is_teammate_looking)

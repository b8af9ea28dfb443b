local draft = require("draft")
local sides = require("sides")

---@param player Player
---@return boolean
local function is_leader(player)
  return player.role == "warm_leader" or player.role == "cool_leader"
end

---@param player Player
---@return Player
local function leader_of(player)
  return sides.team_of(player):find(is_leader) or player
end

---@param player Player
---@return boolean
local function is_waiting(player)
  return not player:recall("acted")
end

---@param player Player
---@return boolean
local function is_outnumbered(player)
  return #game.players:filter({ side = player.side }) < #game.players / 2
end

local function opening()
  local warm = sides.holder_of("warm_leader")
  local cool = sides.holder_of("cool_leader")
  game:deal_generals("draft", 16, { visible = true })
  draft.run(warm, cool)
  -- The two leaders fill their sides' seats together, in seat order.
  for _, seats in ipairs({ { cool.previous, warm.previous }, { cool, warm }, { cool.next, warm.next } }) do
    game:pick_generals(seats, { from = "picks", by = leader_of, secret = true, visible = sides.team_of })
  end
  local first_side = cool:choose_option({ "warm", "cool" }, { prompt = "first_side" })
  local starter = first_side == "warm" and warm or cool
  starter:go_first()
end

---@param last Player?
---@return Player?
local function next_player(last)
  if not last then
    return leader_of(game.all_players[1])
  end
  local waiting = game.players:filter(is_waiting)
  -- A new round has cleared `acted`, and with it any move that was under way.
  local other_vanguard = not is_waiting(last) and waiting:find({ role = last.role })
  if other_vanguard then
    return other_vanguard
  end
  local opponents = waiting:without(sides.team_of(last))
  local candidates = #opponents > 0 and opponents or waiting
  if #candidates <= 1 then
    return candidates[1]
  end
  return leader_of(candidates[1]):choose_player(candidates, { prompt = "next_to_act" })
end

local mode = sgs.mode("3v3", {
  opening = opening,
  next_player = next_player,
  winners = function()
    local loser = game.all_players:filter({ dead = true }):find(is_leader)
    return loser and sides.opponents_of(loser)
  end,
})

-- The priority puts the bonus ahead of skills that look at hp.
mode:on("generals_revealed", {
  priority = 1,
  silent = true,
  run = function()
    for _, leader in ipairs(game.players:filter(is_leader)) do
      leader:add_max_hp(1)
      leader:set_hp(leader.hp + 1)
    end
  end,
})

mode:on("turn_due", {
  silent = true,
  run = function(player)
    player:remember("acted", true, { lasts = "round", visible = true })
  end,
})

mode:on("card_declared", {
  card = { "savage_assault", "archery_attack", "god_salvation", "amazing_grace" },
  silent = true,
  run = function(user, use)
    local directions = { "counter_clockwise", "clockwise" }
    use:set_direction(user:choose_option(directions, { default = "counter_clockwise", prompt = "direction" }))
  end,
})

-- A leader's death has ended the game, so this is a vanguard's.
mode:on("after_death", {
  silent = true,
  run = function(_, death)
    if death.killer then
      death.killer:draw(game:option("edition") == "classic" and 3 or 2)
    end
  end,
})

-- In the 2013 edition, Ex Nihilo gives the smaller side one more card.
mode:on("drawing", {
  priority = 1,
  silent = true,
  when = function(player, draw)
    local cause = draw.parent
    local is_ex_nihilo = cause and cause.kind == "aim" and cause.card:is("ex_nihilo")
    return is_ex_nihilo and game:option("edition") == "2013" and is_outnumbered(player)
  end,
  run = function(_, draw)
    draw:add(1)
  end,
})

local draft = require("draft")
local first_turn = require("first_turn")
local sides = require("sides")

---@param player Player
---@return boolean
local function is_beaten(player)
  return player.dead and #player:generals("reserves") == 0
end

local mode = sgs.mode("1v1", {
  opening = function()
    game:deal_generals("draft", 6, { visible = true })
    game:deal_generals("draft", 4)
    draft.run(sides.holder_of("warm"), sides.holder_of("cool"))
    game:pick_generals(game.players, { from = "picks", secret = true })
    for _ = 1, 2 do
      game:pick_generals(game.players, { from = "picks", to = "reserves", secret = true })
    end
  end,
  winners = function()
    local loser = game.all_players:find(is_beaten)
    return loser and sides.opponents_of(loser)
  end,
})

first_turn.shorten_draw(mode, { role = "cool" })

mode:on("table_set", {
  silent = true,
  run = function()
    for _, player in ipairs(game.players:filter({ role = "cool" })) do
      player:go_first()
    end
  end,
})

mode:on("death_settled", {
  silent = true,
  run = function(dead)
    dead:substitute(dead:take_general("reserves"))
  end,
})

-- Who goes first, and the choice of two generals.
local generals = require("mode.generals")

local DEALT = 7
local DEALT_AT_LARGE_TABLE = 5
local LARGE_TABLE = 9

local opening = {}

---@param main string
---@param player Player
---@return boolean
local function has_partner(main, player)
  return player:generals("offer"):any(function(deputy)
    return generals.can_pair(main, deputy)
  end)
end

---@param deputy string
---@param player Player
---@return boolean
local function fits_main(deputy, player)
  return generals.can_pair(player:generals("starting")[1], deputy)
end

function opening.run()
  local players = game.players
  game:random(players):go_first()

  local count = #players < LARGE_TABLE and DEALT or DEALT_AT_LARGE_TABLE
  game:deal_generals("offer", count, { players = players })
  game:pick_generals(players, { from = "offer", where = has_partner })
  game:pick_generals(players, { from = "offer", where = fits_main })

  for _, player in ipairs(players) do
    local picked = player:generals("starting")
    player:set_generals(picked[1], picked[2], { hidden = true })
  end
end

return opening

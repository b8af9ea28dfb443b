local first_turn = require("first_turn")
local sides = require("sides")

local mode = sgs.mode("2v2", {
  opening = function()
    game:deal_generals("offer", 5, { players = game.players, visible = sides.team_of })
    game:pick_generals(game.players, { from = "offer" })
  end,
  winners = sides.last_standing,
})

first_turn.shorten_draw(mode, { seat = 1 })

mode:modify("hand_shared", sides.is_teammate_looking)

mode:on("initial_cards", {
  silent = true,
  when = function(player)
    return player.seat == 4
  end,
  run = function(_, deal)
    deal:add(1)
  end,
})

mode:on("after_death", {
  silent = true,
  run = function(dead)
    for _, teammate in ipairs(game.players:filter({ side = dead.side })) do
      teammate:draw(1)
    end
  end,
})

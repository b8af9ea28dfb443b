local siege = sgs.mode("siege", {
  winners = require("lib.sides").last_standing,
  choose_generals = function()
    game:offer_generals(game.players:filter({ role = "warden" }), 1, { "mentor" })
    game:offer_generals(game.players, 2)
    assert(not game.unused_generals:contains(game.players[1].general))
  end,
})

siege:on("after_death", {
  run = function(dead, death)
    if death.killer and death.killer ~= dead then
      death.killer:draw(siege.params.bounty)
    end
  end,
})

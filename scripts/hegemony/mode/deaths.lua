-- What follows a death. The engine has shown the dead player's generals, which gave them a kingdom.
local hegemony = require("mode.hegemony")

-- A sole survivor needs a kingdom too, so that its dead can win with them.
hegemony:on("victory_check", {
  run = function()
    local living = game.all_players:filter({ dead = false })
    if #living == 1 then
      living[1]:show_generals()
    end
  end,
})

hegemony:on("after_death", {
  run = function(dead, death)
    local killer = death.killer
    if killer and killer:is_ally(dead) then
      killer:discard(killer.cards)
    elseif killer and killer:is_enemy(dead) then
      killer:draw(1 + #dead.allies)
    end
  end,
})

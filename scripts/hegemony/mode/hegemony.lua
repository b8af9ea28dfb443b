-- The mode itself. The other files of this folder give it its functions, or add effects to it.
local generals = require("mode.generals")
local kingdoms = require("mode.kingdoms")
local opening = require("mode.opening")

local hegemony = sgs.mode("hegemony", {
  opening = opening.run,
  winners = kingdoms.winners,
  kingdom_on_reveal = kingdoms.on_reveal,
  could_have = generals.could_have,
  stacks_skills = true,
})

hegemony:on("table_set", {
  run = function()
    for _, player in ipairs(game.all_players) do
      generals.set_hp(player)
    end
  end,
})

return hegemony

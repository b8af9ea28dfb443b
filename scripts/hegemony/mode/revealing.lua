-- Revealing at the start of the turn, and what a first reveal settles. Revealing a general by using
-- its skill needs no script.
local generals = require("mode.generals")
local hegemony = require("mode.hegemony")
local kingdoms = require("mode.kingdoms")

hegemony:on("phase_start", { phase = "start", reveals = "main" })
hegemony:on("phase_start", { phase = "start", reveals = "deputy" })

hegemony:on("general_turned_up", {
  when = function(player)
    return player.kingdom == nil
  end,
  run = function(player, event)
    kingdoms.join(player)
    -- Generals are only shown at a death, which has a check of its own.
    if not event.shown then
      game:check_victory()
    end
  end,
})

-- A shield at the start would give a hidden general away.
hegemony:on("general_revealed", {
  run = function(player, event)
    local general = event.position == "main" and player.general or player.deputy
    local reveals = player:history("general_revealed", { name = event.position, within = "game" })
    local shield = general and game:general(general).shield or 0
    if shield > 0 and #reveals == 1 then
      player:add_shield(shield)
    end
  end,
})

-- A scenario's table may start with generals revealed.
hegemony:on("table_set", {
  run = function()
    for _, player in ipairs(game.all_players) do
      local printed = generals.printed_kingdoms(player)
      if (player.general or player.deputy) and not player.kingdom and #printed > 0 then
        player:become({ kingdom = kingdoms.on_reveal(player), even_if_dead = true })
      end
    end
  end,
})

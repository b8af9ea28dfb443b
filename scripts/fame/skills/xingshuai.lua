local summons = require("standard:summons")

local xingshuai = sgs.skill("xingshuai", { lord = true, limited = true })

local pledged = xingshuai:effect("pledged")
pledged:on("rescue_ended", {
  whose = "other",
  -- A lord who isn't saved dies before the dying is over, and that ends the game.
  when = function(_, dying)
    return dying.player == pledged.giver and dying.player.hp > 0
  end,
  once = true,
  run = function(me)
    me:take_damage(1)
  end,
})

xingshuai:on("dying", {
  when = summons.possible("wei"),
  run = function(me, dying)
    for _, subject in ipairs(me.others:filter({ kingdom = "wei" })) do
      if subject:confirm("heal_lord") then
        subject:arm(pledged, { lasts = dying })
        me:recover(1)
      end
    end
  end,
})

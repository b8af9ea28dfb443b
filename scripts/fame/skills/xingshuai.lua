local summons = require("standard:summons")

local xingshuai = sgs.skill("xingshuai", { lord = true, limited = true })

local pledged = xingshuai:effect("pledged")

-- If the lord isn't saved, the dying is over only after the death. The priority lets skills that avert it go first.
pledged:on({ "rescue_ended", "after_death" }, {
  whose = "other",
  priority = -1,
  when = function(_, event)
    return event.player == pledged.giver and (event.kind == "death" or not event.fatal)
  end,
  once = true,
  run = function(me)
    me:take_damage(1)
  end,
})

xingshuai:on("dying", {
  when = summons.possible("wei"),
  run = function(me)
    for _, subject in ipairs(me.others:filter({ kingdom = "wei" })) do
      if subject:confirm("heal_lord") then
        subject:arm(pledged, { lasts = "game" })
        me:recover(1)
      end
    end
  end,
})

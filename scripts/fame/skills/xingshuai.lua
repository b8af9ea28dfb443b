local summons = require("standard:summons")

local xingshuai = sgs.skill("xingshuai", { lord = true, limited = true })

---@param me Player
local function pay(me)
  me:take_damage(1)
end

local pledged = xingshuai:effect("pledged")

-- The priority lets skills that avert the death go first.
pledged:on("rescue_ended", {
  whose = "other",
  priority = -1,
  when = function(_, dying)
    return dying.player == pledged.giver and not dying.fatal
  end,
  once = true,
  run = pay,
})

-- If the lord isn't saved, the dying is over only after the death.
pledged:on("after_death", {
  whose = "other",
  when = function(_, death)
    return death.player == pledged.giver
  end,
  once = true,
  run = pay,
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

-- Against one player for a turn: no armor, and no limit on Slashes.
local breach = sgs.skill("breach")

local breached = breach:effect("breached")

local function is_foe(_, query)
  return query.other == breached.data
end

breached:modify("ignore_armor", is_foe)
breached:modify("use_limit", { card = "slash", value = math.huge, when = is_foe })

breach:active({
  targets = { others = true },
  run = function(me, choice)
    me:arm(breached, { data = choice.target, lasts = "turn" })
  end,
})

sgs.skill("keen_edge"):modify("ignore_armor", { card = "slash" })

sgs.skill("cloak"):modify("cannot_be_targeted", { card = "duel" })

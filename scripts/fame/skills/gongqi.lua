local gongqi = sgs.skill("gongqi")

local mounted = gongqi:effect("mounted"):modify("attack_range", math.huge)

gongqi:active({
  limit = "phase",
  discard = 1,
  run = function(me, choice)
    me:arm(mounted, { lasts = "turn" })
    if choice.card.category == "equipment" then
      local shot = me:choose({ targets = { others = true, holding = "cards" }, optional = true, prompt = "shoot_card" })
      me:discard(me:choose_from(shot and shot.target, "cards", { discardable = true }))
    end
  end,
})

local gongqi = sgs.skill("gongqi")

local mounted = gongqi:effect("mounted"):modify("attack_range", math.huge)

local within_shot = {
  others = true,
  where = function(me, target)
    return me:can_discard(target.cards)
  end,
}

gongqi:active({
  limit = "phase",
  discard = 1,
  run = function(me, choice)
    me:arm(mounted, { lasts = "turn" })
    if choice.card.category == "equipment" then
      local shot = me:choose({ targets = within_shot, optional = true, prompt = "shoot_card" })
      me:discard(me:choose_from(shot and shot.target, "cards", { discardable = true }))
    end
  end,
})

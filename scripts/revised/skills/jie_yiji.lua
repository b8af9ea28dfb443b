local yiji = sgs.skill("jie_yiji")

local bequest = yiji:effect("bequest"):on("phase_start", {
  phase = "draw",
  once = true,
  run = function(heir)
    heir:take(heir:pile("plans"))
  end,
})

--- Lets `me` leave plans with one of some players, and returns that player.
---@param me Player
---@param among Player[]
---@return Player?
local function leave_plans(me, among)
  local plans = me:choose({
    cards = { max = 2, from = "hand" },
    targets = { among = among },
    optional = true,
    prompt = "leave_plans",
  })
  if not plans then
    return nil
  end
  local heir = plans.target
  heir:add_to_pile("plans", plans.cards, { face_down = true })
  if not heir:has_skill(bequest) then
    heir:arm(bequest)
  end
  return heir
end

yiji:on("damage_taken", {
  each = "point",
  run = function(me)
    me:draw(yiji.params.cards)
    local first_heir = leave_plans(me, me.others)
    if first_heir then
      leave_plans(me, me.others:without(first_heir))
    end
  end,
})

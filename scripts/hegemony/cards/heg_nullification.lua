--- The answered trick's present target, and its aims that are still to come.
---@param use UseEvent
---@return Player? target
---@return List<AimEvent> later
local function answered_aims(use)
  local answered = use.answering
  if not (answered and answered.use and answered.target) then
    return nil, sgs.list()
  end
  local aims = answered.use.aims
  local present = table.indexOf(aims, answered)
  return answered.target, aims:filter(function(aim)
    return table.indexOf(aims, aim) > present
  end)
end

--- A later target with no kingdom counts, since they may reveal before this card takes effect.
---@param use UseEvent
---@return boolean
local function could_cover_more(use)
  local target, later = answered_aims(use)
  if not (target and target.side) or target.kingdom == "careerist" then
    return false
  end
  return later:any(function(aim)
    return aim.target.alive and not aim.target:is_enemy(target)
  end)
end

sgs.card("heg_nullification", {
  declared = function(me, use)
    if could_cover_more(use) and me:choose_option({ "whole_kingdom" }, { optional = true }) then
      use:remember("whole_kingdom", true)
    end
  end,
  effect = function(_, own_aim)
    if own_aim.use:recall("whole_kingdom") == nil then
      return
    end
    local target, later = answered_aims(own_aim.use)
    for _, aim in ipairs(later) do
      if aim.target:is_ally(target) then
        aim:offset()
      end
    end
  end,
})

--- The answered trick's aims that are still to come, and are at allies of its present target.
---@param use UseEvent
---@return List<AimEvent>
local function later_allies(use)
  local answered = use.answering
  if not (answered and answered.use and answered.target) then
    return sgs.list()
  end
  local aims = answered.use.aims
  local present = table.indexOf(aims, answered)
  return aims:filter(function(aim)
    return table.indexOf(aims, aim) > present and aim.target:is_ally(answered.target)
  end)
end

sgs.card("heg_nullification", {
  declared = function(me, use)
    if #later_allies(use) > 0 and me:choose_option({ "whole_kingdom" }, { optional = true }) then
      use:remember("whole_kingdom", true)
    end
  end,
  effect = function(_, aim)
    if aim.use:recall("whole_kingdom") ~= nil then
      for _, later in ipairs(later_allies(aim.use)) do
        later:offset()
      end
    end
  end,
})

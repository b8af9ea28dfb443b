--- Suppression: for this turn, a player's skills have no effect unless they are compulsory.
local suppression = {}

--- Gives a skill the named effect `suppressed`, and returns the function that suppresses a player with it.
---@param skill Skill
---@return fun(player: Player)
function suppression.by(skill)
  local suppressed = skill:effect("suppressed"):modify("skill_disabled", function(me, query)
    return me.skills:contains(query.skill) and not game:tags(query.skill).compulsory
  end)
  return function(player)
    local has_begun = player:arm(suppressed, { lasts = "turn" })
    if has_begun and player:has_skill("buqu") then
      player:start_dying()
    end
  end
end

return suppression

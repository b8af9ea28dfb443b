---@param player Player
---@return integer
local function count_reached(player)
  return #player.others:filter(function(other)
    return player:reaches(other)
  end)
end

sgs.skill("anguo"):active({
  limit = "phase",
  targets = { others = true, holding = "equipment" },
  run = function(me, choice)
    local target = choice.target
    local before = count_reached(target)
    target:take(me:choose_from(target, "equipment"))
    if count_reached(target) < before then
      me:draw(1)
    end
  end,
})

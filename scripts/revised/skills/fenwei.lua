--- Whether a card has named no target before this one. A target whom a skill adds may sit ahead of it.
---@param aim AimEvent
---@return boolean
local function is_opening(aim)
  return not game:history("specifying_target"):any(function(other)
    return other ~= aim and other.use == aim.use
  end)
end

sgs.skill("fenwei", { limited = true }):on("specifying_target", {
  whose = "any",
  card = { type = "trick" },
  when = function(_, aim)
    return aim.first and #aim.use.targets >= 2 and is_opening(aim)
  end,
  targets = {
    min = 1,
    where = function(_, target, _, aim)
      return aim.use.targets:contains(target)
    end,
  },
  run = function(_, first_aim, choice)
    for _, aim in ipairs(first_aim.use.aims) do
      if choice.targets:contains(aim.target) then
        aim:make_ineffective()
      end
    end
  end,
})

--- The dearest swap that the player can pay for.
---@param me Player
---@return integer
local function highest_price(me)
  local budget, highest = #me.cards, 0
  local sizes = me.others:map(function(other)
    return other.hand_size
  end)
  for _, larger in ipairs(sizes) do
    for _, smaller in ipairs(sizes) do
      if larger - smaller <= budget then
        highest = math.max(highest, larger - smaller)
      end
    end
  end
  return highest
end

sgs.skill("dimeng"):active({
  limit = "phase",
  discard = { min = 0, max = highest_price },
  targets = { count = 2, others = true },
  valid = function(_, choice)
    return #choice.cards == math.abs(choice.targets[1].hand_size - choice.targets[2].hand_size)
  end,
  run = function(_, choice)
    choice.targets[1]:swap_hands(choice.targets[2])
  end,
})

local longhun = sgs.skill("longhun")

---@param me Player
---@return integer
local function needed(me)
  return math.max(me.hp, 1)
end

longhun:convert({ into = "peach", cards = { count = needed, suit = "heart" } })
longhun:convert({ into = "fire_slash", cards = { count = needed, suit = "diamond" } })
longhun:convert({ into = "jink", cards = { count = needed, suit = "club" } })
longhun:convert({ into = "nullification", cards = { count = needed, suit = "spade" } })

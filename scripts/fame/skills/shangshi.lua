local shangshi = sgs.skill("shangshi")

---@param me Player
---@return integer
local function shortfall(me)
  return math.min(me.lost_hp, shangshi.params.most) - me.hand_size
end

---@param me Player
local function refill(me)
  me:draw(shortfall(me))
end

shangshi:on("cards_moved", {
  when = function(me, move)
    return shortfall(me) > 0 and #move:lost(me, "hand") ~= #move:gained(me, "hand")
  end,
  run = refill,
})

-- A drop to 0 hp or less waits until the rescue is over.
shangshi:on({ "hp_changed", "max_hp_changed", "rescue_ended" }, {
  when = function(me)
    return shortfall(me) > 0 and me.hp > 0
  end,
  run = refill,
})

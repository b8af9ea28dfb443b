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

-- Whoever lives on after that drop, as by Buqu, still has 0 hp when it is over.
shangshi:on({ "damage_taken", "hp_lost" }, {
  when = function(me, drop)
    local had_hp = me.true_hp + drop.amount > 0
    return shortfall(me) > 0 and me.hp == 0 and had_hp
  end,
  run = refill,
})

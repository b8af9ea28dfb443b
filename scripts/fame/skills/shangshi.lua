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

--- A drop to 0 hp or less counts once the rescue is over. Whoever lives on unsaved, as by Buqu, still has 0 hp when
--- the damage or loss ends.
---@param me Player
---@param event any
---@return boolean
local function has_hp_settled(me, event)
  if event.kind == "damage" or event.kind == "hp_loss" then
    local had_hp = me.true_hp + event.amount > 0
    return had_hp and me.hp == 0
  end
  return me.hp > 0
end

shangshi:on({ "hp_changed", "max_hp_changed", "rescue_ended", "damage_taken", "hp_lost" }, {
  when = function(me, event)
    return shortfall(me) > 0 and has_hp_settled(me, event)
  end,
  run = refill,
})

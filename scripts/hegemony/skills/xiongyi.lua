local xiongyi = sgs.skill("xiongyi", { limited = true })

---@param me Player
---@return boolean
local function has_fewest_allies(me)
  return not me.others:any(function(other)
    return me:is_enemy(other) and #other.allies < #me.allies
  end)
end

xiongyi:active({
  run = function(me)
    for _, player in ipairs(game:in_action_order(me.allies:with(me))) do
      player:draw(xiongyi.params.cards)
    end
    if has_fewest_allies(me) then
      me:recover(1)
    end
  end,
})

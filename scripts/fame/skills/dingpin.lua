local categories = require("categories")

--- The cards that a player has used this turn, and those of theirs that were discarded.
---@param me Player
---@return List<Card>
local function spent(me)
  local used = me:history("card_used"):map(function(use)
    return use.card
  end)
  return used:with(me:history("cards_moved", { discarded = true }):flat_map(function(move)
    return move:discarded(me)
  end))
end

sgs.skill("dingpin"):active({
  discard = {
    from = "hand",
    where = function(me, card)
      return categories.differs(card, spent(me))
    end,
  },
  targets = {
    wounded = true,
    where = function(me, target)
      return not me:recall("graded", target)
    end,
  },
  run = function(me, choice)
    local target = choice.target
    local color = target.alive and target:judge().color
    if color == "black" then
      target:draw(target.lost_hp)
      me:remember("graded", true, { about = target, lasts = "turn" })
    elseif color == "red" then
      me:turn_over()
    end
  end,
})

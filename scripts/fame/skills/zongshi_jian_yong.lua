--- The loser's card if the player has won, and else their own.
---@param me Player
---@param pindian PindianEvent
---@return Card
local function prize(me, pindian)
  local mine, theirs = pindian.cards[1], pindian.cards[2]
  if pindian.challenger ~= me then
    mine, theirs = theirs, mine
  end
  return pindian.winner == me and theirs or mine
end

sgs.skill("zongshi_jian_yong"):on("pindian_done", {
  when = function(me, pindian)
    return prize(me, pindian).zone == "processing"
  end,
  run = function(me, pindian)
    me:take(prize(me, pindian))
  end,
})

--- What the losers played if the player has won, and else their own card.
---@param me Player
---@param pindian PindianEvent
---@return List<Card>
local function prize(me, pindian)
  local owners = pindian.winner == me and pindian.losers or sgs.list({ me })
  return pindian.cards:filter(function(card)
    return card.zone == "processing" and owners:any(function(owner)
      return pindian:card_of(owner) == card
    end)
  end)
end

sgs.skill("zongshi_jian_yong"):on("pindian_done", {
  when = function(me, pindian)
    return #prize(me, pindian) > 0
  end,
  run = function(me, pindian)
    me:take(prize(me, pindian))
  end,
})

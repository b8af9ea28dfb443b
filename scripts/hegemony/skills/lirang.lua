---@param me Player
---@param move MoveEvent
---@return List<Card>
local function discarded(me, move)
  return move:discarded(me):filter({ zone = "discard_pile" })
end

sgs.skill("lirang"):on("cards_moved", {
  discarded = true,
  cards = { min = 1, from = discarded },
  targets = { others = true },
  run = function(me, move, choice)
    local gifts = {}
    local left = discarded(me, move)
    ---@type Choice?
    local gift = choice
    while gift do
      local rest = left:without(gift.cards)
      table.insert(gifts, { cards = left:without(rest), to = gift.target })
      left = rest
      gift = me:choose({
        cards = { min = 1, from = left },
        targets = { others = true },
        optional = true,
        prompt = "give_more",
      })
    end
    game:move_together(gifts, { reason = "give" })
  end,
})

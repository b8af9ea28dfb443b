--- Comparing cards by their broad type: basic, trick or equipment.
local categories = {}

--- Whether a card's type is that of none of the others.
---@param card Card
---@param others List<Card>
---@return boolean
function categories.differs(card, others)
  return others:all(function(other)
    return other.category ~= card.category
  end)
end

--- Lets a player discard a hand card whose type differs from those of some cards.
---@param player Player
---@param cards List<Card>
---@param prompt string
---@return List<Card>?
function categories.discard_other(player, cards, prompt)
  return player:ask_discard({
    from = "hand",
    where = function(_, card)
      return categories.differs(card, cards)
    end,
    optional = true,
    prompt = prompt,
  })
end

return categories

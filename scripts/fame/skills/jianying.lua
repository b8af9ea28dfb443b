--- The card that a player used before this one in the phase.
---@param me Player
---@param use UseEvent
---@return Card?
local function previous_card(me, use)
  local uses = me:history("card_used", { within = "phase" })
  local previous = uses[table.indexOf(uses, use) - 1]
  return previous and previous.card
end

sgs.skill("jianying"):on("card_used", {
  phase = "play",
  my_turn = true,
  when = function(me, use)
    local card, previous = use.card, previous_card(me, use)
    return previous and (card.suit and card.suit == previous.suit or card.rank > 0 and card.rank == previous.rank)
  end,
  run = function(me)
    me:draw(1)
  end,
})

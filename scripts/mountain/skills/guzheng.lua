--- The cards discarded in this phase that are still in the discard pile.
---@param owner? Player Only those that this player discarded from their own hand.
---@return List<Card>
local function discarded(owner)
  local cards = sgs.list()
  for _, move in ipairs(game:history("cards_moved", { entering = "discard_pile", within = "phase" })) do
    -- A card that left the pile and came back counts by how it came the last time.
    cards = cards:without(move.cards)
    if move.reason == "discard" and not owner then
      cards = cards:with(move.cards)
    elseif owner and move.by == owner then
      cards = cards:with(move:discarded(owner, "hand"))
    end
  end
  return cards:filter({ zone = "discard_pile" })
end

sgs.skill("guzheng"):on("phase_end", {
  whose = "other",
  phase = "discard",
  when = function(_, phase)
    return phase.player.alive and #discarded(phase.player) > 0
  end,
  run = function(me, phase)
    me:give(me:choose_cards({ from = discarded(phase.player), prompt = "give_back" }), phase.player)
    local rest = discarded()
    if #rest > 0 and me:confirm("take_rest") then
      me:take(rest)
    end
  end,
})

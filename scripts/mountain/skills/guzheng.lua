--- The cards discarded in this phase that are still in the discard pile.
---@param owner? Player Only those from this player's hand.
---@return List<Card>
local function discarded(owner)
  local cards = game:history("cards_moved", { reason = "discard", within = "phase" }):flat_map(function(move)
    return owner and move:discarded(owner, "hand") or move.cards
  end)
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

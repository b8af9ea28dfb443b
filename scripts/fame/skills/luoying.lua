--- Whose judgement card a move clears away. In a retrial, another player's skill moves it.
---@param move MoveEvent
---@return Player?
local function judging_player(move)
  local around_skill = move.parent.parent
  return around_skill and around_skill.kind == "judgement" and around_skill.player or move.by
end

--- The clubs of other players that a move has left in the discard pile.
---@param me Player
---@param move MoveEvent
---@return List<Card>
local function fallen(me, move)
  local clubs = move.cards:filter({ suit = "club", zone = "discard_pile" })
  if move.reason == "judge" and judging_player(move) ~= me then
    return clubs
  end
  local discarded = game.all_players:without(me):flat_map(function(other)
    return move:discarded(other)
  end)
  return clubs:filter(function(card)
    return discarded:contains(card)
  end)
end

sgs.skill("luoying"):on("cards_moved", {
  whose = "any",
  reason = { "discard", "judge" },
  entering = "discard_pile",
  when = function(me, move)
    return #fallen(me, move) > 0
  end,
  run = function(me, move)
    me:take(fallen(me, move))
  end,
})

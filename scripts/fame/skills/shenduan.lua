---@param me Player
---@param move MoveEvent
---@return List<Card>
local function fallen(me, move)
  return move:discarded(me):filter({ type = "basic", color = "black", zone = "discard_pile" })
end

sgs.skill("shenduan"):on("cards_moved", {
  discarded = true,
  each = function(me, move)
    return #fallen(me, move)
  end,
  cards = { from = fallen },
  targets = {
    where = function(me, target, choice)
      return me:can_use("supply_shortage", target, { parts = choice.card, ignore_range = true })
    end,
  },
  run = function(me, _, choice)
    me:use_card("supply_shortage", choice.target, { parts = choice.card, ignore_range = true })
  end,
})

--- Where a card can be taken from. Your own hand cards are yours already.
---@param me Player
---@param source Player
---@return Zones
local function zones(me, source)
  return source == me and "equipment" or "cards"
end

sgs.skill("jie_fankui"):on("damage_taken", {
  each = "point",
  when = function(me, damage)
    local source = damage.source
    return source and source:has_cards(zones(me, source))
  end,
  run = function(me, damage)
    local source = assert(damage.source)
    me:take(me:choose_from(source, zones(me, source)))
  end,
})

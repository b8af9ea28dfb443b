local enyuan = sgs.skill("enyuan")

--- The other players who lose two or more cards to the player's hand in a move.
---@param me Player
---@param move MoveEvent
---@return List<Player>
local function benefactors(me, move)
  local gained = move:gained(me, "hand")
  return me.others:filter(function(other)
    local lost = move:lost(other)
    return #lost - #lost:without(gained) >= 2
  end)
end

enyuan:on("cards_moved", {
  gained = "hand",
  prompt = "repay",
  when = function(me, move)
    return #benefactors(me, move) > 0
  end,
  run = function(me, move)
    for _, benefactor in ipairs(benefactors(me, move)) do
      benefactor:draw(1)
    end
  end,
})

enyuan:on("damage_taken", {
  each = "point",
  prompt = "avenge",
  when = function(me, damage)
    return damage.source and damage.source ~= me
  end,
  run = function(me, damage)
    local source = assert(damage.source)
    local gift = source:choose_cards({ from = "hand", optional = true, prompt = "give_or_lose_hp" })
    if gift then
      source:give(gift, me)
    else
      source:lose_hp(1)
    end
  end,
})

local qiaomeng = sgs.skill("qiaomeng")

qiaomeng:on("damage_dealt", {
  card = { name = "slash", color = "black" },
  when = function(me, damage)
    return me:can_discard(damage.target.equipment)
  end,
  run = function(me, damage)
    me:discard(me:choose_from(damage.target, "equipment", { discardable = true }))
  end,
})

qiaomeng:on("cards_moved", {
  whose = "any",
  skill = qiaomeng,
  reason = "discard",
  card = { type = "horse", zone = "discard_pile" },
  prompt = "take_horse",
  when = function(me, move)
    return move.by == me
  end,
  run = function(me, move)
    me:take(move.cards)
  end,
})
